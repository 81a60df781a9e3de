package forecast_test

import (
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"engram/chart"
	"engram/engine"
	"engram/engine/input"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/lab/labtest"
	"engram/wasm/ui/forecast"
)

func TestEachMethodMeetsTheRunOfTheOther(t *testing.T) {
	const keys = "task=mackey-glass&preset=paper&seed=5&reservoir=20&radius=0.8&horizon=30&method="
	for method, rival := range map[string]string{"nk": "esn", "esn": "nk"} {
		l, w := labtest.Open(t, keys+method)
		l.Evolve()
		w.Settle()
		var c forecast.Comparison
		c.Forecasts(l)
		w.Settle()
		f := c.Forecasts(l)

		link, _ := engine.ParseLink(keys + rival)
		want, err := engine.Run(context.Background(), link.Spec, engine.Options{})
		if err != nil || len(f.All) != 2 || f.All[1].Errors != *want.Test.Errors {
			t.Fatalf("%s: %s %v", method, c.Rival(), err)
		}
		rows, _ := csv.NewReader(strings.NewReader(forecast.Future(f))).ReadAll()
		last, _ := strconv.ParseFloat(rows[30][3], 64)
		if len(rows) != 31 || !slices.Equal(rows[0], []string{"step", "ahead", method, rival}) || rows[1][0] != "4000" || last != f.All[1].Future[29] {
			t.Errorf("%s: the download is %q", method, rows)
		}
	}
}

func TestChartsOfAwkwardSeriesAreDrawnAtEveryFrame(t *testing.T) {
	for _, horizon := range []string{"1", "7", "1000"} {
		// As short as may be, and flat throughout its test.
		data := strings.Repeat("1\n2\n4\n", 10) + strings.Repeat("3\n", 20)
		l, w := labtest.Open(t, "task=series&reservoir=5&n=4&horizon="+horizon)
		reading, err := engine.Builtin().ReadData("series", data, input.Options{})
		if err != nil {
			t.Fatal(err)
		}
		l.UseData(reading)
		l.Evolve()
		w.Settle()
		for frame := range 2 * l.Replay.Frames {
			l.Seek(frame / 2)
			f := (&forecast.Comparison{OneStep: frame%2 == 0}).Forecasts(l)
			for _, draw := range []func(figure.Forecasts, float64) *chart.Plot{
				figure.Forecasts.Chart, figure.Forecasts.Timeline, figure.Forecasts.Errors,
			} {
				p := draw(f, 300)
				if got := f.FrameAt(p, p.PixelX(float64(f.All[0].Test+f.Frame))); got != f.Frame {
					t.Errorf("horizon %s: a click on frame %d leads to %d", horizon, f.Frame, got)
				}
			}
			if svg := f.Future(300).String(); strings.Contains(svg, "NaN") {
				t.Errorf("horizon %s: %s", horizon, svg)
			}
		}
	}
}
