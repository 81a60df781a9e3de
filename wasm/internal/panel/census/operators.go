package census

import (
	"cmp"
	"slices"
	"strings"

	"engram/chart"
	"engram/engine"
	"engram/engine/display"
	"engram/engine/method"
	"engram/wasm/internal/panel"
)

// OperatorsKind describes the chart of operators.
var OperatorsKind = panel.Kind{
	Name: "operators", Label: "Which changes helped", Place: panel.Below, Group: panel.Learning, Applies: hasCensus,
	New: func(env *panel.Env) panel.Panel { return &Operators{Env: env} },
}

// Operators shows a bar for each operator: those of its children that beat their parent.
type Operators struct {
	*panel.Env
	progress engine.Progress
}

// Update implements [panel.Updater].
func (c *Operators) Update() { c.progress = c.Lab.Search().Progress }

func (c *Operators) key() any { return [...]any{c.Lab.Search(), c.Lab.Busy(), c.progress.Evaluations} }

func (c *Operators) draw(width float64) *chart.SVG {
	const rowHeight, gap = 19, 8
	gains := slices.Clone(c.progress.Snapshot.Gains)
	if !c.Lab.Busy() { // Rows that change places would be hard to follow.
		slices.SortStableFunc(gains, func(a, b method.Gain) int { return cmp.Compare(b.Improved, a.Improved) })
	}
	counts := func(gain method.Gain) string {
		return display.Count(gain.Improved) + " of " + display.Count(gain.Tried)
	}

	title := []string{"Children that beat their parent, by operator."}
	var left, right float64 // the room for the names, and for the counts
	most := 1
	for _, gain := range gains {
		most = max(most, gain.Improved)
		left = max(left, 1.1*chart.TextWidth(gain.Operator)+gap)
		right = max(right, chart.TextWidth(counts(gain))+gap)
		title = append(title, gain.Operator+": "+counts(gain)+".")
	}
	s := chart.New(width, rowHeight*float64(len(gains)+1), strings.Join(title, " "))
	for row, gain := range gains {
		y := rowHeight * (float64(row) + 0.5)
		length := max(0, width-left-right) * float64(gain.Improved) / float64(most)
		s.Text(left-gap, y, gain.Operator, chart.Style{Fill: chart.Ink, Anchor: "end"})
		s.Rect(left, y-6, max(1, length), 12, 2, chart.Style{Fill: chart.Green})
		s.Text(left+length+6, y, counts(gain), chart.Style{})
	}
	return s
}
