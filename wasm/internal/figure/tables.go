package figure

import (
	"fmt"
	"slices"
	"strings"

	"engram/chart"
)

const (
	tablesTop    = 20 // pixels
	tablesHeight = 120
	sumsTop      = tablesTop + tablesHeight + 26
	sumsHeight   = 68
	probesY      = sumsTop + sumsHeight + 15
	alphasBottom = probesY + 38

	shades    = 6
	mostCells = 6400 // beyond that, a window follows the step
)

// columns is the drawing of a walk, with a column for each output in view.
type columns struct {
	Walk
	*chart.SVG
	from, to    int
	left, pitch float64
}

func (w Walk) columns(width float64) columns {
	c := columns{Walk: w, left: 46}
	count := max(1, min(len(w.Tables), mostCells/len(w.Tables[0]), int((width-c.left)/2.4)))
	c.from = min(max(w.output()-count/2, 0), len(w.Tables)-count)
	c.to, c.pitch = c.from+count, (width-c.left-2)/float64(count)
	return c
}

// StepAt returns the step of the present phase that is about the output at x.
func (w Walk) StepAt(width, x float64) int {
	c := w.columns(width)
	output := min(max(c.from+int((x-c.left)/c.pitch), 0), c.to-1)
	if w.Phase() < Backtracking {
		return w.First(w.Phase()) + output
	}
	return w.Last() - 1 - output
}

// Draw draws the tables, the dynamic programme, the probes and the weights, one under another.
func (w Walk) Draw(width float64) *chart.SVG {
	c := w.columns(width)
	c.SVG = chart.New(width, alphasBottom+2, "The outputs' tables, and the dynamic programme over them. "+w.Words())
	heading := "A table for each output"
	if c.to-c.from < len(w.Tables) {
		heading = fmt.Sprintf("Outputs %d to %d", c.from+1, c.to)
	}
	c.Text(0, 8, heading, chart.Style{Fill: chart.Ink})
	c.Text(0, sumsTop-11, "The best sum for each setting of the next probes", chart.Style{Fill: chart.Ink})
	c.Text(0, probesY, "probe", chart.Style{})
	c.Text(0, alphasBottom-9, "α", chart.Style{})
	c.Rect(c.left, sumsTop, width-c.left-2, sumsHeight, 0, chart.Style{Fill: chart.Wash})
	c.Line(c.left, alphasBottom, width-2, alphasBottom, chart.Style{Stroke: chart.Rule})
	c.settings(w.K+1, tablesTop, tablesHeight)
	c.settings(w.K, sumsTop, sumsHeight)

	c.tables()
	c.programme()
	c.choices()
	if w.Phase() != Weighing {
		c.Rect(c.x(w.output())-c.pitch/2, tablesTop-1, c.pitch, tablesHeight+2, 1, chart.Style{Stroke: chart.Ink, Width: 1.5})
	}
	return c.SVG
}

// x returns the middle of an output's column.
func (c columns) x(output int) float64 { return c.left + (float64(output-c.from)+0.5)*c.pitch }

// settings labels rows with the probes that are on, or only the ends if they are many.
func (c columns) settings(bits int, top, height float64) {
	rows := 1 << bits
	pitch, gap := height/float64(rows), min(8, 40/float64(bits))
	for row := range rows {
		if pitch < 7 && row != 0 && row != rows-1 {
			continue
		}
		for j := range bits {
			c.Circle(c.left-2-gap*float64(bits-j), top+(float64(row)+0.5)*pitch, gap/3, probeStyle(row>>j&1, 3))
		}
	}
}

// tables shades each score by its rank, since a few may dwarf the rest or all be close.
func (c columns) tables() {
	scores := slices.DeleteFunc(slices.Concat(c.Tables[c.from:c.to]...), func(score float64) bool { return score == 0 })
	slices.Sort(scores)
	rows := len(c.Tables[0])
	height, gap := tablesHeight/float64(rows), min(c.pitch/12, 1)
	numbered := c.pitch >= 21 && height >= 12 && len(scores) > 0 && scores[len(scores)-1] < 0.995

	var cells [shades + 1]chart.Path
	numbers := chart.New(0, 0, "")
	for i := c.from; i < c.to; i++ {
		for entry, score := range c.Tables[i] {
			shade, y := 0, tablesTop+float64(entry)*height
			if rank, found := slices.BinarySearch(scores, score); found && c.reached(Filling, i) {
				shade = 1 + rank*shades/len(scores)
			}
			cells[shade].Rect(c.x(i)-c.pitch/2, y, c.pitch-gap, height-min(gap, height/12))
			if style := (chart.Style{Fill: chart.Ink, Size: 10, Anchor: "middle"}); numbered && shade > 0 {
				if shade > 4 {
					style.Fill = chart.Surface
				}
				numbers.Text(c.x(i), y+height/2, strings.TrimPrefix(fmt.Sprintf("%.2f", score), "0"), style)
			}
		}
	}
	c.Path(cells[0], chart.Style{Fill: chart.Wash})
	for shade, opacity := range [shades]float64{0.12, 0.24, 0.37, 0.5, 0.85, 1} {
		style := chart.Style{Fill: chart.Blue, Opacity: opacity}
		c.Path(cells[shade+1], style)
		c.Rect(c.Width-38-8*float64(shades-shade), 4, 8, 9, 0, style)
	}
	c.Text(c.Width-42-8*shades, 8, "worse", chart.Style{Anchor: "end", Size: 11})
	c.Text(c.Width, 8, "better", chart.Style{Anchor: "end", Size: 11})
	c.Place(0, 0, numbers)
}

// programme draws the choice that each step keeps for each state, and the backtrack.
func (c columns) programme() {
	states := 1 << c.K
	pitch := sumsHeight / float64(states)
	y := func(state int) float64 { return sumsTop + (float64(state)+0.5)*pitch }
	var kept, traced chart.Path
	for i := c.from; i < c.to && c.reached(Adding, i); i++ {
		step := c.Steps[i]
		for state, sum := range step.Best {
			path := &kept
			if state == step.State && c.reached(Backtracking, i) {
				path = &traced
			}
			if sum < 0 {
				continue
			}
			path.MoveTo(max(c.x(i-1), c.left), y(step.Via[state]%states))
			if path.LineTo(c.x(i), y(state)); min(c.pitch, pitch) >= 8 {
				c.Circle(c.x(i), y(state), 2.5, chart.Style{Fill: chart.Muted, Tip: "Best sum " + ScoreText(sum)})
			}
		}
	}
	c.Path(kept, chart.Style{Stroke: chart.Muted, Opacity: 0.6, Width: min(c.pitch/8, 1)})
	c.Path(traced, chart.Style{Stroke: chart.Orange, Width: min(c.pitch/2, 3)})

	if c.Phase() != Adding || pitch < 12 {
		return
	}
	for state, sum := range c.Steps[c.output()].Best {
		width := chart.TextWidth(ScoreText(sum)) + 6
		if x := min(c.x(c.output())+5, c.Width-width-2); sum >= 0 {
			c.Rect(x, y(state)-7, width, 14, 3, chart.Style{Fill: chart.Surface})
			c.Text(x+width/2, y(state), ScoreText(sum), chart.Style{Fill: chart.Ink, Size: 11, Anchor: "middle"})
		}
	}
}

// choices marks the entries and probes that are settled, and at the end the weights.
func (c columns) choices() {
	height, radius := tablesHeight/float64(len(c.Tables[0])), min(0.42*c.pitch, 9)
	for i := c.from; i < c.to; i++ {
		if !c.reached(Backtracking, i) {
			continue
		}
		entry := c.traced(i)
		if c.Phase() == Weighing {
			entry = c.Entries[i]
			bar := 22 * c.Alphas[i] / slices.Max(c.Alphas)
			c.Rect(c.x(i)-radius, alphasBottom-bar, 2*radius, bar, 0, chart.Style{Fill: chart.Green, Tip: fmt.Sprintf("Output %d: α %.3f", i+1, c.Alphas[i])})
		}
		c.Rect(c.x(i)-c.pitch/2, tablesTop+float64(entry)*height, c.pitch, height, 1, chart.Style{Stroke: chart.Orange, Width: min(c.pitch/3, 2.5)})
		drawProbe(c.SVG, c.x(i), probesY, radius, i, entry&1)
	}
}
