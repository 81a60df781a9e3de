package ui

import (
	"engram/chart"
	"engram/engine/display"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/figure"
	"engram/wasm/ui/forecast"
)

func (p *Page) hasForecast() bool { return p.Lab.Replay != nil && p.Lab.Replay.Forecast != nil }

// forecastPart is embedded in the components that draw forecasts.
type forecastPart struct {
	part
	forecasts figure.Forecasts
}

// Compute implements Vugu's life cycle.
func (c *forecastPart) Compute() { c.forecasts = c.comparison.Forecasts(c.Lab) }

// drawnAt is the key of a figure that shows a frame.
func (c *forecastPart) drawnAt(frame int) any {
	all := c.forecasts.All
	return [...]any{all[0], all[len(all)-1], c.forecasts.OneStep, frame}
}

// seekIn returns the pointer handler of a chart, which moves the playhead.
func (c *forecastPart) seekIn(plot func(figure.Forecasts, float64) *chart.Plot) func(Pointer) {
	return func(pointer Pointer) {
		if pointer.Phase == "down" {
			c.Lab.Seek(c.forecasts.FrameAt(plot(c.forecasts, pointer.Size[0]), pointer.X))
		}
	}
}

func (c *forecastPart) drawer(plot func(figure.Forecasts, float64) *chart.Plot) func(float64) *chart.SVG {
	return func(width float64) *chart.SVG { return plot(c.forecasts, width).SVG }
}

// ForecastWorld is the world of a series: its target and forecasts on the playhead.
type ForecastWorld struct{ forecastPart }

func (c *ForecastWorld) meaning() string {
	switch f := c.Lab.Replay.Forecast; {
	case c.forecasts.OneStep || f.Horizon == 1:
		return "It reads each true value, and guesses only the next."
	case f.Horizon >= len(f.Free):
		return "Each guess is its next input."
	default:
		return "Its guesses are its inputs, for " + display.Count(f.Horizon) + " steps at a time."
	}
}

// SeriesPreview is the world of the visitor's series before there is a forecast.
type SeriesPreview struct{ part }

func (c *SeriesPreview) plot(width float64) *chart.SVG {
	return figure.Series(forecast.Values(c.Lab.Data), width)
}

// ErrorPanel compares the forecasts' errors.
type ErrorPanel struct{ forecastPart }

// FuturePanel shows the forecast past the end of the series.
type FuturePanel struct{ forecastPart }

func (c *FuturePanel) download() {
	browser.Download(c.fileName("-forecast.csv"), "text/csv", forecast.Future(c.forecasts))
}
