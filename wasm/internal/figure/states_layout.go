package figure

import (
	"math"

	"engram/chart"
	"engram/wasm/internal/inside"
)

// statesHeight is the height in pixels that both views of [States] aim for, so that they line up.
const statesHeight = 300

// A pane is the plotting area of one state of one node.
type pane struct {
	inside.Place
	chart.Plot
}

// panes lays the traces out, and returns the figure's height.
func (f States) panes(width float64) (panes []pane, height float64) {
	if f.Every {
		return f.smallPanes(width)
	}
	return f.largePanes(width)
}

func (f States) newPane(node, state int, left, top, right, bottom float64) pane {
	return pane{inside.Place{Node: node, State: state}, chart.Plot{
		X: chart.Axis{Max: float64(max(len(f.Differs)-1, 1))}, Y: chart.Axis{Min: -0.1, Max: 1.1},
		Left: left, Top: top, Right: right, Bottom: bottom,
	}}
}

// largePanes puts the states of the chosen node one under another.
func (f States) largePanes(width float64) (panes []pane, height float64) {
	const axisHeight = 34
	top := 22.0
	if f.legendWraps(width) {
		top += legendLine
	}
	states := len(f.Traces[f.Chosen])
	rowHeight := max(64, (statesHeight-top-axisHeight)/float64(states))
	for state := range states {
		panes = append(panes, f.newPane(f.Chosen, state, 52, top+18, width-12, top+rowHeight-2))
		top += rowHeight
	}
	return panes, top + axisHeight
}

// smallPanes gives a row to each node but the inputs, and a column to each state.
func (f States) smallPanes(width float64) (panes []pane, height float64) {
	const namesWidth, gap = 66, 6
	rows := 0.0
	for _, traces := range f.Traces {
		if traces != nil {
			rows++
		}
	}
	top := 18.0
	rowHeight := clamp((statesHeight-top)/rows, 18, 90)
	columnWidth := (width - namesWidth) / float64(len(f.Traces[f.Chosen]))
	for node, traces := range f.Traces {
		for state := range traces {
			left := namesWidth + columnWidth*float64(state)
			right := namesWidth + columnWidth*float64(state+1) - gap
			panes = append(panes, f.newPane(node, state, left, top+1.5, right, top+rowHeight-1.5))
		}
		if traces != nil {
			top += rowHeight
		}
	}
	return panes, top + 2
}

// legendLine is the height of a line of the legend, in pixels.
const legendLine = 17

// legendWidth allows for a name that is all digits, which are wider than letters.
func legendWidth(name string) float64 { return 1.15*chart.TextWidth(name) + 36 }

func (f States) legendWraps(width float64) bool {
	return len(f.Names) > 1 && legendWidth(f.Names[0])+legendWidth(f.Names[1]) > width
}

// At returns the node and the frame nearest to a click.
func (f States) At(width, x, y float64) (node, frame int) {
	panes, _ := f.panes(width)
	clicked := panes[nearest(len(panes), math.Inf(1), func(i int) float64 {
		p := panes[i]
		return math.Hypot(max(p.Left-x, 0, x-p.Right), max(p.Top-y, 0, y-p.Bottom))
	})]
	return clicked.Node, f.Frame(int(math.Round(clicked.ValueX(x))))
}
