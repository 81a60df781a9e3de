// Package series holds the forecasting tasks: Mackey-Glass, and a column of the
// user's own numbers.
package series

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"engram/engine/internal/core"
)

const (
	maxHorizon = 1000
	measure    = "validation error (NRMSE of free runs)"
)

// Tasks are the package's lines in the catalogue.
var Tasks = []core.TaskKind{
	{
		TaskInfo: core.TaskInfo{
			Name: "mackey-glass", Title: "Mackey-Glass", Family: core.Series, Method: "nk", Measure: measure,
			Summary: "Continue a chaotic series for 1,000 steps, with each prediction as the next input.",
		},
		Params: []core.Param{horizonParam(mackeyGlassTest)},
		New: func(values core.Values, _ string) (any, error) {
			return newMackeyGlass(values.Seed(), values.Int("horizon")), nil
		},
	},
	{
		TaskInfo: core.TaskInfo{
			Name: "series", Title: "Your own series", Family: core.Series, Method: "nk", Measure: measure,
			Summary: "Forecast a column of your own numbers, and see whether that beats repeating the last value.",
			Input:   "a CSV file with a column of numbers",
		},
		Params: []core.Param{horizonParam(24)},
		Reader: fileReader{},
		New: func(values core.Values, data string) (any, error) {
			own, err := newOwn(data, values.Int("horizon"))
			return ownTask{own}, err
		},
	},
}

func horizonParam(steps int) core.Param {
	return core.Param{
		Key: "horizon", Label: "Horizon", Kind: core.Integer, Min: 1, Max: maxHorizon, Default: strconv.Itoa(steps),
		Help: "The steps in one free run, in which each prediction is the next input. The forecast past the end is as long.",
	}
}

// task implements [core.Forecasting].
type task struct {
	target []float64 // in the series' own units
	scaled []float32
	// offset + scale·scaled is the target.
	offset, scale              float64
	training, validation, test int // where each stretch starts
	horizon                    int
	// fenced keeps a free run near the range of the values before it.
	fenced bool
}

// farthest bounds a scaled value, so that no sum of squares overflows.
const farthest = 1e6

// split returns where the training, validation and test of a user's series
// start: after 10, 60 and 75% of it.
func split(length int) (training, validation, test int) {
	return length / 10, length * 6 / 10, length * 3 / 4
}

func newOwn(data string, horizon int) (*task, error) {
	t := &task{horizon: horizon, fenced: true}
	for line := range strings.FieldsSeq(data) {
		value, err := strconv.ParseFloat(line, 64)
		if err != nil {
			return nil, err
		}
		t.target = append(t.target, value)
	}
	t.training, t.validation, t.test = split(len(t.target))
	t.offset, t.scale = moments(t.target[t.training:t.validation])
	t.rescale()
	return t, nil
}

func (t *task) rescale() {
	t.scaled = make([]float32, len(t.target))
	for i, value := range t.target {
		t.scaled[i] = float32(min(max((value-t.offset)/t.scale, -farthest), farthest))
	}
}

func (t *task) unscale(value float32) float64 { return t.offset + float64(t.scale*float64(value)) }

// moments returns the mean and the standard deviation.
func moments(values []float64) (mean, deviation float64) {
	// Measuring from the first value keeps the digits of a series that varies
	// little about a large level, and gives a constant one no deviation at all.
	for _, value := range values {
		mean += value - values[0]
	}
	mean = values[0] + mean/float64(len(values))
	for _, value := range values {
		deviation += float64((value - mean) * (value - mean))
	}
	return mean, math.Sqrt(deviation / float64(len(values)))
}

func (t *task) Timeline() *core.Timeline {
	return &core.Timeline{
		Values: t.scaled[:t.test:t.test], Offset: t.offset, Scale: t.scale,
		Training: t.training, Validation: t.validation, Runs: t.validationRuns(),
	}
}

// maxValidationRuns is plenty to rank models, and bounds what a method must
// keep: a state for the start of each.
const maxValidationRuns = 256

func (t *task) validationRuns() []core.FreeRun {
	all := t.freeRuns(t.validation, t.test)
	if len(all) <= maxValidationRuns {
		return all
	}
	runs := make([]core.FreeRun, maxValidationRuns)
	for i := range runs {
		runs[i] = all[i*len(all)/maxValidationRuns]
	}
	return runs
}

// freeRuns cuts a stretch into runs of the horizon's length, or less at its end.
func (t *task) freeRuns(start, end int) []core.FreeRun {
	var runs []core.FreeRun
	low, high, seen := t.scaled[0], t.scaled[0], 0
	for ; start < end; start += t.horizon {
		run := core.FreeRun{Start: start, End: min(start+t.horizon, end), Low: -farthest, High: farthest}
		if t.fenced {
			low, high = min(low, slices.Min(t.scaled[seen:start])), max(high, slices.Max(t.scaled[seen:start]))
			margin := float32(0.1 * (high - low))
			run.Low, run.High, seen = low-margin, high+margin, start
		}
		runs = append(runs, run)
	}
	return runs
}
