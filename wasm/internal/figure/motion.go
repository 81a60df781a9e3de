package figure

import (
	"math"

	"engram/chart"
	"engram/engine/tasks/cart"
	"engram/wasm/playback"
)

const motionHeight = 114 // of each of the three plots, in pixels

// Motion is the cart's episode over time, as three plots.
type Motion struct {
	Replay *playback.Replay
	Known  int // how many frames are drawn

	plots []*chart.Plot
}

// A quantity is what one plot of a [Motion] shows.
type quantity struct {
	label      string
	scale      float64 // from the replay's unit to that of the label
	leastRange float64 // The axis reaches at least this far to either side of 0.
	lines      []motionLine
}

type motionLine struct {
	column int    // of the replay's states
	label  string // for the legend; a plot of one line needs none
	colour chart.Colour
}

func (l motionLine) style() chart.Style { return chart.Style{Stroke: l.colour, Width: 1.5} }

var quantities = []quantity{
	{"Angle, degrees", 180 / math.Pi, 5, []motionLine{{5, "short pole", chart.Orange}, {3, "long pole", chart.Blue}}},
	{"Force, newtons", 1, 1, []motionLine{{0, "", chart.Green}}},
	{"Cart's position, metres", 1, 0.5, []motionLine{{1, "", chart.Muted}}},
}

// NewMotion plots the angles, the force and the position in the first frames of a replay.
// It does the slow part of the drawing, so that [Motion.Draw] can follow the playhead cheaply.
func NewMotion(replay *playback.Replay, known int, width float64) Motion {
	m := Motion{Replay: replay, Known: known}
	for _, q := range quantities {
		m.plots = append(m.plots, m.plot(q, width))
	}
	return m
}

func (m Motion) plot(q quantity, width float64) *chart.Plot {
	episode := m.Replay.Cart
	value := func(frame int, line motionLine) float64 {
		return q.scale * float64(episode.States[frame*cart.Columns+line.column])
	}
	largest := q.leastRange
	var legend []chart.Key
	for _, line := range q.lines {
		for frame := range m.Known {
			largest = max(largest, math.Abs(value(frame, line)))
		}
		if line.label != "" {
			legend = append(legend, chart.Key{Label: line.label, Style: line.style()})
		}
	}

	time := chart.Axis{
		Max:    episode.Seconds * float64(max(m.Known-1, 50)),
		Format: func(seconds float64) string { return chart.Short(seconds) + " s" },
	}
	reach := 1.1 * roundUp(largest/1.1)
	p := chart.NewPlot(width, motionHeight-6, "", time, chart.Axis{Label: q.label, Min: -reach, Max: reach}, legend...)
	for _, push := range episode.Pushes {
		if push.Step < m.Known {
			p.MarkX(float64(push.Step)*episode.Seconds, "", chart.Style{Stroke: chart.Purple, Dashed: true})
		}
	}

	// The ticks were drawn in seconds. From here on, the same axis counts frames.
	p.X.Max /= episode.Seconds
	for _, line := range q.lines {
		p.Samples(0, m.Known, func(frame int) float64 { return value(frame, line) }, line.style())
	}
	return p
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
	const title = "The poles' angles, the force and the cart's position over time"
	svg := chart.New(m.Width(), motionHeight*float64(len(m.plots)), title)
	for i, p := range m.plots {
		top := motionHeight * float64(i)
		x := p.PixelX(float64(frame))
		svg.Place(0, top, p.SVG)
		svg.Line(x, top+p.Top-4, x, top+p.Bottom, playheadStyle)
	}
	return svg
}

// FrameAt returns the frame at a pixel across the figure.
func (m Motion) FrameAt(x float64) int { return int(math.Round(m.plots[0].ValueX(x))) }
