// Package forecast sets the forecasts of the model on show beside those of the
// other method, trained on the same reservoir.
package forecast

import (
	"maps"
	"strconv"
	"strings"

	"engram/chart"
	"engram/engine"
	"engram/engine/tasks/series"
	"engram/wasm/call"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/lab"
)

// methods has each method's line, and the name of its rival. The two forecasts
// often coincide, so one is dashed.
var methods = map[string]struct {
	chart.Key
	rival string
}{
	"nk":  {chart.Key{Label: "NK ensemble", Style: chart.Style{Stroke: chart.Blue, Width: 1.8}}, "esn"},
	"esn": {chart.Key{Label: "plain ESN", Style: chart.Style{Stroke: chart.Orange, Width: 1.5, Dashed: true}}, "nk"},
}

// Comparison is what the forecast's panels share. The zero Comparison is ready.
type Comparison struct {
	OneStep bool // show the forecasts one step ahead, and not the free runs

	keys  map[string]string // of the rival's spec
	rival *series.Replay    // nil until it is trained
	fault error
}

// Forecasts returns what to draw at the lab's playhead, and has the rival
// trained if that is still to do. The lab must have a forecast's replay.
func (c *Comparison) Forecasts(l *lab.Lab) figure.Forecasts {
	c.challenge(l.Workers, l.Replayed.Subject)
	forecaster := func(method string, replay *series.Replay) figure.Forecaster {
		return figure.Forecaster{Method: method, Key: methods[method].Key, Replay: replay}
	}
	f := figure.Forecasts{OneStep: c.OneStep, Frame: l.Frame()}
	f.All = append(f.All, forecaster(l.Replayed.Spec.Get("method"), l.Replay.Forecast))
	if c.rival != nil {
		f.All = append(f.All, forecaster(c.keys["method"], c.rival))
	}
	return f
}

func (c *Comparison) challenge(workers call.Workers, shown call.Subject) {
	spec, err := rivalSpec(shown.Spec)
	if err != nil {
		c.keys, c.rival, c.fault = nil, nil, err
		return
	}
	keys := spec.Keys()
	if maps.Equal(keys, c.keys) {
		return
	}
	c.keys, c.rival, c.fault = keys, nil, nil
	call.Forecast.Ask(workers, call.Subject{Spec: spec, Data: shown.Data}, func(rival *series.Replay, err error) {
		if maps.Equal(keys, c.keys) {
			c.rival, c.fault = rival, err
		}
	})
}

// rivalSpec gives the other method every key that the two share. Those decide
// the series and the reservoir.
func rivalSpec(spec engine.Spec) (engine.Spec, error) {
	rival, err := engine.ParseKeys(map[string]string{"task": spec.Get("task"), "method": methods[spec.Get("method")].rival})
	if err != nil {
		return rival, err
	}
	shared := map[string]string{}
	for _, p := range rival.Params() {
		if value := spec.Get(p.Key); value != "" {
			shared[p.Key] = value
		}
	}
	return rival.With(shared)
}

// Rival tells where the second forecast comes from, or why there is none yet.
func (c *Comparison) Rival() string {
	label := methods[c.keys["method"]].Label
	switch {
	case c.fault != nil:
		return "The other method could not be trained: " + c.fault.Error()
	case c.rival == nil:
		return "Training the " + label + " on the same reservoir…"
	default:
		return "The " + label + " was trained just now, on the same reservoir."
	}
}

// Future writes the forecasts past the end of the series as CSV. Steps count
// from 0 at the oldest value, as in a trace.
func Future(f figure.Forecasts) string {
	var text strings.Builder
	text.WriteString("step,ahead")
	for _, one := range f.All {
		text.WriteString("," + one.Method)
	}
	for i := range f.All[0].Future {
		text.WriteString("\n" + strconv.Itoa(len(f.All[0].Target)+i) + "," + strconv.Itoa(i+1))
		for _, one := range f.All {
			text.WriteString("," + strconv.FormatFloat(one.Future[i], 'g', -1, 64))
		}
	}
	return text.String() + "\n"
}

// Values reads a user's series from its canonical form.
func Values(data string) []float64 {
	var values []float64
	for line := range strings.FieldsSeq(data) {
		value, _ := strconv.ParseFloat(line, 64) // the engine wrote it
		values = append(values, value)
	}
	return values
}
