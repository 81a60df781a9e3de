package figure

import (
	"fmt"
	"math"
	"slices"

	"engram/chart"
	"engram/wasm/internal/inside"
)

// statesHeight is what both figures of states aim for, so that they line up.
const statesHeight = 300

// caseStyles tell the two cases apart by more than colour.
var caseStyles = [2]chart.Style{{Stroke: chart.Ink, Width: 1.8}, {Stroke: chart.Purple, Width: 1.8, Dashed: true}}

// States is a network's states over time: either those of the chosen node,
// large, or those of every node, small.
type States struct {
	*inside.Comparison
	Every     bool
	Chosen    int
	Memory    inside.Place
	Remembers bool
}

// pane is the plotting area of one trace.
type pane struct {
	inside.Place
	chart.Plot
}

// panes lays the traces out, and returns the figure's height.
func (f States) panes(width float64) (panes []pane, height float64) {
	add := func(node, state int, left, top, right, bottom float64) {
		panes = append(panes, pane{inside.Place{Node: node, State: state}, chart.Plot{
			X: chart.Axis{Max: float64(max(len(f.Differs)-1, 1))}, Y: chart.Axis{Min: -0.1, Max: 1.1}, Left: left, Top: top, Right: right, Bottom: bottom,
		}})
	}
	states := len(f.Traces[f.Chosen])
	if !f.Every {
		top := 22.0
		if f.legendWraps(width) {
			top += 17
		}
		pitch := max(64, (statesHeight-top-34)/float64(states))
		for state := range states {
			add(f.Chosen, state, 52, top+18, width-12, top+pitch-2)
			top += pitch
		}
		return panes, top + 34
	}
	rows := 0.0
	for _, traces := range f.Traces {
		rows += float64(min(len(traces), 1))
	}
	const left, gap = 66, 6
	top, pitch, across := 18.0, min(max(18, (statesHeight-18)/rows), 90), (width-left)/float64(states)
	for node, traces := range f.Traces {
		for state := range traces {
			add(node, state, left+across*float64(state), top+1.5, left+across*float64(state+1)-gap, top+pitch-1.5)
		}
		if traces != nil {
			top += pitch
		}
	}
	return panes, top + 2
}

// legendWidth allows for a name that is all digits, which are wider than letters.
func legendWidth(name string) float64 { return 1.15*chart.TextWidth(name) + 36 }

func (f States) legendWraps(width float64) bool {
	return len(f.Names) > 1 && legendWidth(f.Names[0])+legendWidth(f.Names[1]) > width
}

// Draw draws all but the playhead, which moves far more often.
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
	if f.Every {
		return s
	}
	x, y := 0.0, 8.0
	for side, name := range f.Names {
		s.Line(x, y, x+22, y, caseStyles[side])
		s.Text(x+28, y, name, chart.Style{Fill: chart.Ink})
		if f.legendWraps(width) {
			y += 17
		} else {
			x += legendWidth(name)
		}
	}
	f.drawSteps(s, panes[len(panes)-1])
	return s
}

func (f States) holds(p pane) bool { return f.Remembers && p.Place == f.Memory }

func (f States) drawTrace(p pane) {
	trace := f.Traces[p.Node][p.State]
	var differing chart.Path
	half := (p.PixelX(1) - p.PixelX(0)) / 2
	for column, drawn := 0, p.Left; column < len(f.Differs); column++ {
		if x := p.PixelX(float64(column)); f.Differs[column] && x+half > drawn {
			from := min(max(x-half, drawn), p.Right-1)
			drawn = min(max(x+half, from+2), p.Right)
			differing.Rect(from, p.Top, drawn-from, p.Bottom-p.Top)
		}
	}
	p.Path(differing, chart.Style{Fill: chart.Muted, Opacity: 0.16})
	frame := chart.Style{Stroke: chart.Rule}
	if f.holds(p) {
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
			style, heights := caseStyles[side], trace.Heights[side][a.First[side]:]
			if f.Every {
				style.Width, style.Dashed = 1.1, false
			}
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
			edges[side] = append(edges[side], chart.Point{X: float64(a.Column + i), Y: float64(trace.Heights[side][a.First[side]+i])})
		}
	}
	style := chart.Style{Fill: chart.Purple, Opacity: 0.13}
	if f.holds(p) {
		style = chart.Style{Fill: chart.Green, Opacity: 0.25}
	}
	p.Band(edges[0], edges[1], style)
}

func (f States) stateName(state int) string {
	if f.Stateful {
		return inside.StateName(state)
	}
	return "activity"
}

func (f States) labelSmall(p pane, firstRow bool) {
	if firstRow {
		p.Text((p.Left+p.Right)/2, 7, f.stateName(p.State), chart.Style{Fill: chart.Ink, Anchor: "middle", Size: 13})
	}
	if p.State > 0 {
		return
	}
	style := chart.Style{Anchor: "end", Size: 11}
	if p.Node == f.Chosen {
		style.Fill, style.Bold = chart.Blue, true
	}
	p.Text(p.Left-6, (p.Top+p.Bottom)/2, clip(f.Nodes[p.Node].Name, 9), style)
}

func (f States) labelLarge(p pane) {
	trace, name := f.Traces[p.Node][p.State], f.stateName(p.State)
	for _, end := range []float64{trace.Low, trace.High} {
		text := inside.Number(end)
		if math.Abs(end) >= 1e4 {
			digits := math.Pow(10, math.Floor(math.Log10(math.Abs(end)))-1)
			text = chart.Short(digits * math.Round(end/digits))
		} else if math.Abs(end) < 0.1 {
			text = chart.Short(math.Round(end*100) / 100)
		}
		p.Text(p.Left-6, p.PixelY(trace.Scale()(end)), text, chart.Style{Anchor: "end", Size: 11})
	}
	y, beside := p.Top-10, p.Left+chart.TextWidth(name)+10
	p.Text(p.Left, y, name, chart.Style{Fill: chart.Ink, Size: 14, Bold: true})
	if f.holds(p) {
		drawMemoryTag(p.SVG, beside, y)
	} else if f.Stateful && p.State == 0 {
		p.Text(beside, y, "input and output", chart.Style{Size: 11})
	}
	if trace.Squeezed {
		p.Text(p.Right, y, "log scale", chart.Style{Anchor: "end", Size: 11})
	}
}

// drawSteps labels the axis of time under the last pane.
func (f States) drawSteps(s *chart.SVG, p pane) {
	label := chart.Style{Anchor: "middle", Size: 11}
	every := 1
	for i := 0; float64(every)*(p.PixelX(1)-p.PixelX(0)) < 40 && every < len(f.Differs); i++ {
		every = every * [...]int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, …
	}
	for i, a := range f.Attempts {
		steps := a.Columns()
		last := steps - 1
		if i+1 < len(f.Attempts) {
			last -= every / 3 // room for the next attempt's 0
		}
		for step := 0; step <= last; step += every {
			s.Text(p.PixelX(float64(a.Column+step)), p.Bottom+11, chart.Short(float64(step)), label)
		}
		name, left, right := "step", p.PixelX(float64(a.Column)), p.PixelX(float64(a.Column+steps-1))
		if len(f.Attempts) > 1 {
			if name = fmt.Sprint("attempt ", i+1); chart.TextWidth(name) > right-left+10 {
				name = fmt.Sprint("#", i+1)
			}
		}
		s.Text((left+right)/2, p.Bottom+26, name, label)
	}
}

func (f States) title() string {
	title := "Every node over time"
	if !f.Every {
		title = inside.NodeName(f.Nodes[f.Chosen]) + " over time"
	}
	if title += ", in the case “" + f.Names[0] + "”"; len(f.Names) > 1 {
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

// At returns the node and the frame nearest to a click.
func (f States) At(width, x, y float64) (node, frame int) {
	panes, _ := f.panes(width)
	p := panes[nearest(len(panes), math.Inf(1), func(i int) float64 {
		p := panes[i]
		return math.Hypot(max(p.Left-x, 0, x-p.Right), max(p.Top-y, 0, y-p.Bottom))
	})]
	return p.Node, f.Frame(int(math.Round(p.ValueX(x))))
}
