package call

import "engram/engine/tasks/series"

// Forecast trains a model for a subject that has none, and returns its
// forecasts without the series itself.
var Forecast = Call[Subject, *series.Replay]{"forecast"}
