package figure

import (
	"fmt"
	"math"
	"slices"

	"engram/chart"
	"engram/engine/display"
	"engram/wasm/internal/inside"
)

// caseStyles tell the two cases apart by more than colour.
var caseStyles = [2]chart.Style{{Stroke: chart.Ink, Width: 1.8}, {Stroke: chart.Purple, Width: 1.8, Dashed: true}}

// States is a network's states over time: either those of the chosen node,
// large, or those of every node, small.
type States struct {
	*inside.Comparison
	Every     bool         // Show every node, and not only the chosen one.
	Chosen    int          // a node that is no input
	Memory    inside.Place // the state to mark as the network's memory
	Remembers bool         // Memory is set.
}

// Draw draws everything but the playhead, which moves far more often and so has a drawing of its own.
func (f States) Draw(width float64) *chart.SVG {
	panes, height := f.panes(width)
	s := chart.New(width, height, f.title())
	for _, p := range panes {
		p.SVG = s
		f.drawTrace(p)
		if f.Every {
			f.labelSmall(p, p.Node == panes[0].Node)
		} else {
			f.labelLarge(p)
		}
	}
	if !f.Every {
		f.drawLegend(s)
		f.drawTimeAxis(s, panes[len(panes)-1])
	}
	return s
}

func (f States) drawLegend(s *chart.SVG) {
	x, y := 0.0, 8.0
	for side, name := range f.Names {
		s.Line(x, y, x+22, y, caseStyles[side])
		s.Text(x+28, y, name, chart.Style{Fill: chart.Ink})
		if f.legendWraps(s.Width) {
			y += legendLine
		} else {
			x += legendWidth(name)
		}
	}
}

func (f States) isMemory(p pane) bool { return f.Remembers && p.Place == f.Memory }

// shadeDifferences greys the steps in which the two cases give different inputs.
func (f States) shadeDifferences(p pane) {
	var shade chart.Path
	halfStep := (p.PixelX(1) - p.PixelX(0)) / 2
	drawnUpTo := p.Left // Many steps may share a pixel, and one rectangle is enough for them.
	for column, differs := range f.Differs {
		x := p.PixelX(float64(column))
		if !differs || x+halfStep <= drawnUpTo {
			continue
		}
		from := clamp(x-halfStep, drawnUpTo, p.Right-1)
		drawnUpTo = clamp(x+halfStep, from+2, p.Right)
		shade.Rect(from, p.Top, drawnUpTo-from, p.Bottom-p.Top)
	}
	p.Path(shade, chart.Style{Fill: chart.Muted, Opacity: 0.16})
}

func (f States) drawTrace(p pane) {
	trace := f.Traces[p.Node][p.State]
	f.shadeDifferences(p)
	frame := chart.Style{Stroke: chart.Rule}
	if f.isMemory(p) {
		frame = chart.Style{Stroke: chart.Green, Width: 2}
	}
	p.Rect(p.Left, p.Top, p.Right-p.Left, p.Bottom-p.Top, 2, frame)
	if !f.Every {
		p.MarkY(trace.Scale()(0), "", chart.Style{Stroke: chart.Rule})
	}

	for i, a := range f.Attempts {
		if i > 0 {
			p.MarkX(float64(a.Column)-0.5, "", chart.Style{Stroke: chart.Muted, Opacity: 0.6})
		}
		f.drawGap(p, trace, a)
		for side := range slices.Backward(f.Names) {
			style := caseStyles[side]
			if f.Every {
				style.Width = 1.1
				style.Dashed = false
			}
			heights := trace.Heights[side][a.First[side]:]
			p.Samples(float64(a.Column), a.Frames[side], func(i int) float64 { return float64(heights[i]) }, style)
		}
	}
}

// drawGap fills the space between the two cases.
func (f States) drawGap(p pane, trace inside.Trace, a inside.Attempt) {
	var edges [2][]chart.Point
	stride := max(1, 2*len(f.Differs)/int(max(p.Right-p.Left, 1)))
	for i := 0; i < a.Shared(); i += stride {
		for side := range edges {
			height := trace.Heights[side][a.First[side]+i]
			edges[side] = append(edges[side], chart.Point{X: float64(a.Column + i), Y: float64(height)})
		}
	}
	style := chart.Style{Fill: chart.Purple, Opacity: 0.13}
	if f.isMemory(p) {
		style = chart.Style{Fill: chart.Green, Opacity: 0.25}
	}
	p.Band(edges[0], edges[1], style)
}

func (f States) stateName(place inside.Place) string {
	switch {
	case f.Stateful:
		return inside.StateName(place.State)
	case f.HasCells && f.Every:
		return "cells' states, and outputs"
	case f.IsCell(place.Node):
		return "state"
	}
	return "activity"
}

func (f States) labelSmall(p pane, firstRow bool) {
	if firstRow {
		p.Text((p.Left+p.Right)/2, 7, f.stateName(p.Place), chart.Style{Fill: chart.Ink, Anchor: "middle", Size: 13})
	}
	if p.State > 0 {
		return
	}
	style := chart.Style{Anchor: "end", Size: 11}
	if p.Node == f.Chosen {
		style.Fill = chart.Blue
		style.Bold = true
	}
	p.Text(p.Left-6, (p.Top+p.Bottom)/2, shorten(f.Nodes[p.Node].Name, 9), style)
}

func (f States) labelLarge(p pane) {
	trace := f.Traces[p.Node][p.State]
	for _, end := range []float64{trace.Low, trace.High} {
		p.Text(p.Left-6, p.PixelY(trace.Scale()(end)), tickText(end), chart.Style{Anchor: "end", Size: 11})
	}
	name := f.stateName(p.Place)
	y := p.Top - 10
	beside := p.Left + chart.TextWidth(name) + 10
	p.Text(p.Left, y, name, chart.Style{Fill: chart.Ink, Size: 14, Bold: true})
	if f.isMemory(p) {
		drawMemoryTag(p.SVG, beside, y)
	} else if f.Stateful && p.State == 0 {
		p.Text(beside, y, "input and output", chart.Style{Size: 11})
	}
	if trace.Squeezed {
		p.Text(p.Right, y, "log scale", chart.Style{Anchor: "end", Size: 11})
	}
}

// tickText writes a state's value in few enough characters to fit the margin.
func tickText(value float64) string {
	switch size := math.Abs(value); {
	case size >= 1e4:
		unit := math.Pow(10, math.Floor(math.Log10(size))-1) // that of its second digit
		return chart.Short(unit * math.Round(value/unit))
	case size < 0.1:
		return chart.Short(math.Round(value*100) / 100)
	default:
		return display.Brief(value)
	}
}

// stepsPerTick returns the least of 1, 2, 5, 10, 20 and so on that keeps a pane's ticks apart.
func (f States) stepsPerTick(p pane) int {
	const leastSpacing = 40 // pixels
	stepWidth := p.PixelX(1) - p.PixelX(0)
	for power := 1; ; power *= 10 {
		for _, steps := range []int{power, 2 * power, 5 * power} {
			if float64(steps)*stepWidth >= leastSpacing || steps >= len(f.Differs) {
				return steps
			}
		}
	}
}

// drawTimeAxis numbers the steps of each attempt, under the last pane.
func (f States) drawTimeAxis(s *chart.SVG, p pane) {
	style := chart.Style{Anchor: "middle", Size: 11}
	every := f.stepsPerTick(p)
	for i, a := range f.Attempts {
		last := a.Columns() - 1
		left, right := p.PixelX(float64(a.Column)), p.PixelX(float64(a.Column+last))
		if i+1 < len(f.Attempts) {
			last -= every / 3 // This leaves room for the 0 of the next attempt.
		}
		for step := 0; step <= last; step += every {
			s.Text(p.PixelX(float64(a.Column+step)), p.Bottom+11, chart.Short(float64(step)), style)
		}
		s.Text((left+right)/2, p.Bottom+26, f.attemptLabel(i, right-left+10), style)
	}
}

// attemptLabel names an attempt's stretch of the axis, in a room of some pixels.
func (f States) attemptLabel(attempt int, room float64) string {
	if len(f.Attempts) == 1 {
		return "step"
	}
	if label := fmt.Sprint("attempt ", attempt+1); chart.TextWidth(label) <= room {
		return label
	}
	return fmt.Sprint("#", attempt+1)
}

func (f States) title() string {
	title := "Every node over time"
	if !f.Every {
		title = inside.NodeName(f.Nodes[f.Chosen]) + " over time"
	}
	title += ", in the case “" + f.Names[0] + "”"
	if len(f.Names) > 1 {
		title += " and the case “" + f.Names[1] + "”"
	}
	return title
}

// Playhead draws a clear sheet to lay over the figure, with a line at a frame.
func (f States) Playhead(width float64, frame int) *chart.SVG {
	panes, height := f.panes(width)
	s := chart.New(width, height, "The playhead")
	var lines chart.Path
	for _, p := range panes {
		x := p.PixelX(float64(f.Column(frame)))
		lines.MoveTo(x, p.Top)
		lines.LineTo(x, p.Bottom)
		if heights := f.Traces[p.Node][p.State].Heights[0]; !f.Every && frame < len(heights) {
			s.Circle(x, p.PixelY(float64(heights[frame])), 4, chart.Style{Fill: chart.Blue})
		}
	}
	s.Path(lines, chart.Style{Stroke: chart.Blue, Width: 1.5})
	return s
}
