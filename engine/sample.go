package engine

import "engram/engine/tasks/series"

// SampleSeries returns a made-up CSV file to try the task series on. It has a
// column of months and two of values, "temperature" and "algae".
func SampleSeries() string { return series.Sample() }
