package figure

import (
	"math"

	"engram/chart"
	"engram/engine/tasks/cart"
	"engram/wasm/playback"
)

const motionHeight = 114 // of each of the three plots, in pixels

// Motion is the cart's episode over time.
type Motion struct {
	Replay *playback.Replay
	Known  int // the frames to draw

	plots []*chart.Plot
}

// NewMotion plots the angles, the force and the position. A playhead is cheap to add.
func NewMotion(replay *playback.Replay, known int, width float64) Motion {
	m, c := Motion{Replay: replay, Known: known}, replay.Cart
	time := chart.Axis{Max: c.Seconds * float64(max(known-1, 50)), Format: func(x float64) string { return chart.Short(x) + " s" }}
	type line struct {
		column int
		key    chart.Key
	}
	key := func(label string, colour chart.Colour) chart.Key {
		return chart.Key{Label: label, Style: chart.Style{Stroke: colour, Width: 1.5}}
	}
	for _, plot := range []struct {
		label        string
		scale, least float64
		lines        []line
	}{
		{"Angle, degrees", 180 / math.Pi, 5, []line{{5, key("short pole", chart.Orange)}, {3, key("long pole", chart.Blue)}}},
		{"Force, newtons", 1, 1, []line{{0, key("", chart.Green)}}},
		{"Cart's position, metres", 1, 0.5, []line{{1, key("", chart.Muted)}}},
	} {
		value := func(frame, column int) float64 {
			return plot.scale * float64(c.States[frame*cart.Columns+column])
		}
		most := plot.least
		var legend []chart.Key
		for _, line := range plot.lines {
			for frame := range known {
				most = max(most, math.Abs(value(frame, line.column)))
			}
			if line.key.Label != "" {
				legend = append(legend, line.key)
			}
		}
		most = roundUp(most / 1.1)
		p := chart.NewPlot(width, motionHeight-6, "", time, chart.Axis{Label: plot.label, Min: -1.1 * most, Max: 1.1 * most}, legend...)
		for _, push := range c.Pushes {
			if push.Step < known {
				p.MarkX(float64(push.Step)*c.Seconds, "", chart.Style{Stroke: chart.Purple, Dashed: true})
			}
		}
		// The ticks are in seconds, and from here on the same axis counts frames.
		p.X.Max /= c.Seconds
		for _, line := range plot.lines {
			p.Samples(0, known, func(frame int) float64 { return value(frame, line.column) }, line.key.Style)
		}
		m.plots = append(m.plots, p)
	}
	return m
}

// roundUp returns the least of 1, 2 or 5 times a power of ten that is x or more, so that it gets a tick.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= x {
			return factor * power
		}
	}
	return 10 * power
}

// Width returns the width that the plots were made for.
func (m Motion) Width() float64 { return m.plots[0].Width }

// Draw draws the plots with the playhead at a frame.
func (m Motion) Draw(frame int) *chart.SVG {
	svg := chart.New(m.Width(), motionHeight*float64(len(m.plots)), "The poles' angles, the force and the cart's position over time")
	for i, p := range m.plots {
		top, x := motionHeight*float64(i), p.PixelX(float64(frame))
		svg.Place(0, top, p.SVG)
		svg.Line(x, top+p.Top-4, x, top+p.Bottom, playheadStyle)
	}
	return svg
}

// FrameAt returns the frame at a pixel across the figure.
func (m Motion) FrameAt(x float64) int { return int(math.Round(m.plots[0].ValueX(x))) }
