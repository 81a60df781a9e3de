package seriesfile

// This file measures the steps between neighbouring numbers.

import (
	"math"
	"slices"
)

// Lengths of time, in seconds.
const (
	hour = 3600.0
	day  = 24 * hour
)

// A step is as good as the usual one if it differs by no more than this share.
const (
	indexTolerance = 0.02
	monthTolerance = 0.12 // February is a tenth shorter than March.
)

func stepsOf(positions []float64) []float64 {
	var steps []float64
	for i := 1; i < len(positions); i++ {
		steps = append(steps, positions[i]-positions[i-1])
	}
	return steps
}

// usualStep returns the median step, and the share of the steps that are near it.
func usualStep(steps []float64, tolerance float64) (usual, share float64) {
	if len(steps) == 0 {
		return 0, 0
	}
	sorted := slices.Clone(steps)
	slices.Sort(sorted)
	usual = sorted[(len(sorted)-1)/2]
	near := 0
	for _, step := range steps {
		if math.Abs(step-usual) <= tolerance*math.Abs(usual) {
			near++
		}
	}
	return usual, float64(near) / float64(len(steps))
}

// isIndex reports whether numbers go up or down in even steps, with few exceptions.
// A count by ones that never turns back is so unlike a series that it may have more.
func isIndex(values []float64) bool {
	usual, share := usualStep(stepsOf(values), indexTolerance)
	ups, downs := countDirections(values)
	isCount := math.Abs(usual) == 1 && min(ups, downs) == 0
	return usual != 0 && share >= 0.95 || isCount && share >= 0.85
}

// countDirections counts the steps that go up, and those that go down.
func countDirections(values []float64) (ups, downs int) {
	for _, step := range stepsOf(values) {
		if step > 0 {
			ups++
		} else if step < 0 {
			downs++
		}
	}
	return ups, downs
}

func positionsOf(points []point) []float64 {
	positions := make([]float64, len(points))
	for i, p := range points {
		positions[i] = p.position
	}
	return positions
}
