package figure

import (
	"fmt"
	"slices"
	"strings"

	"engram/chart"
)

// The drawing of a [Walk] has four bands, one under another: the tables, the best sums
// of the dynamic programme, the probes, and the weights α. These are in pixels.
const (
	tablesLeft   = 46
	tablesTop    = 20
	tablesHeight = 120
	sumsTop      = tablesTop + tablesHeight + 26
	sumsHeight   = 68
	probesY      = sumsTop + sumsHeight + 15
	alphasBottom = probesY + 38
)

// mostCells limits the entries that are drawn. With more, a window follows the step.
const mostCells = 6400

// shadeOpacities are the shades of a table's entries, from the worst scores to the best.
var shadeOpacities = [...]float64{0.12, 0.24, 0.37, 0.5, 0.85, 1}

// walkDrawing is the drawing of a walk, with a column for each output in view.
type walkDrawing struct {
	Walk
	*chart.SVG
	first, end  int // the outputs in view
	columnWidth float64
}

func (w Walk) layout(width float64) walkDrawing {
	const narrowestColumn = 2.4
	outputs := len(w.Tables)
	inView := max(1, min(outputs, mostCells/len(w.Tables[0]), int((width-tablesLeft)/narrowestColumn)))
	first := clamp(w.output()-inView/2, 0, outputs-inView)
	columnWidth := (width - tablesLeft - 2) / float64(inView)
	return walkDrawing{Walk: w, first: first, end: first + inView, columnWidth: columnWidth}
}

// StepAt returns the step of the present phase that is about the output at x.
func (w Walk) StepAt(width, x float64) int {
	d := w.layout(width)
	output := clamp(d.first+int((x-tablesLeft)/d.columnWidth), 0, d.end-1)
	if w.Phase() < Backtracking {
		return w.First(w.Phase()) + output
	}
	return w.Last() - 1 - output
}

// Draw draws the tables, the dynamic programme, the probes and the weights, one under another.
func (w Walk) Draw(width float64) *chart.SVG {
	d := w.layout(width)
	d.SVG = chart.New(width, alphasBottom+2, "The outputs' tables, and the dynamic programme over them. "+w.Words())
	d.drawHeadings()
	d.Rect(tablesLeft, sumsTop, width-tablesLeft-2, sumsHeight, 0, chart.Style{Fill: chart.Wash})
	d.Line(tablesLeft, alphasBottom, width-2, alphasBottom, chart.Style{Stroke: chart.Rule})
	d.labelRows(w.K+1, tablesTop, tablesHeight)
	d.labelRows(w.K, sumsTop, sumsHeight)

	d.drawTables()
	d.drawPaths()
	d.drawSums()
	d.drawChoices()
	if w.Phase() != Weighing {
		cursor := chart.Style{Stroke: chart.Ink, Width: 1.5}
		d.Rect(d.left(w.output()), tablesTop-1, d.columnWidth, tablesHeight+2, 1, cursor)
	}
	return d.SVG
}

// middle returns the middle of an output's column.
func (d walkDrawing) middle(output int) float64 {
	return tablesLeft + (float64(output-d.first)+0.5)*d.columnWidth
}

func (d walkDrawing) left(output int) float64 { return d.middle(output) - d.columnWidth/2 }

func (d walkDrawing) entryHeight() float64 { return tablesHeight / float64(len(d.Tables[0])) }

func (d walkDrawing) stateHeight() float64 { return sumsHeight / float64(d.states()) }

// stateY returns the middle of a state's row.
func (d walkDrawing) stateY(state int) float64 {
	return sumsTop + (float64(state)+0.5)*d.stateHeight()
}

func (d walkDrawing) drawHeadings() {
	tables := "A table for each output"
	if d.end-d.first < len(d.Tables) {
		tables = fmt.Sprintf("Outputs %d to %d", d.first+1, d.end)
	}
	sums := "The best sum for each setting of the next probes"
	firstToWrap := max(d.first, d.N-d.K)
	if d.readsFirstProbes(d.end-1) && d.reached(Adding, firstToWrap) {
		sums = "Best sums. Red ones do not close the ring."
	}
	d.Text(0, 8, tables, chart.Style{Fill: chart.Ink})
	d.Text(0, sumsTop-11, sums, chart.Style{Fill: chart.Ink})
	d.Text(0, probesY, "probe", chart.Style{})
	d.Text(0, alphasBottom-9, "α", chart.Style{})
}

// labelRows labels each row of a band with its setting of some probes, as a dot for
// each. If the rows are too many, only the first and the last get a label.
func (d walkDrawing) labelRows(probes int, top, height float64) {
	rows := 1 << probes
	rowHeight := height / float64(rows)
	spacing := min(8, 40/float64(probes))
	for row := range rows {
		if rowHeight < 7 && row != 0 && row != rows-1 {
			continue
		}
		for j := range probes {
			x := tablesLeft - 2 - spacing*float64(probes-j)
			d.Circle(x, top+(float64(row)+0.5)*rowHeight, spacing/3, probeStyle(row>>j&1, 3))
		}
	}
}

// drawTables shades each score by its rank, since a few may dwarf the rest or all be close.
func (d walkDrawing) drawTables() {
	const shades = len(shadeOpacities)
	ranked := slices.Concat(d.Tables[d.first:d.end]...)
	ranked = slices.DeleteFunc(ranked, func(score float64) bool { return score == 0 })
	slices.Sort(ranked)
	height := d.entryHeight()
	gap := min(d.columnWidth/12, 1)
	fitsTwoDigits := d.columnWidth >= 21 && height >= 12 && len(ranked) > 0 && ranked[len(ranked)-1] < 0.995

	var unscored chart.Path
	var cells [shades]chart.Path
	numbers := chart.New(0, 0, "") // They go on top of the cells, which are drawn last.
	for output := d.first; output < d.end; output++ {
		for entry, score := range d.Tables[output] {
			top := tablesTop + float64(entry)*height
			rank, scored := slices.BinarySearch(ranked, score)
			if !scored || !d.reached(Filling, output) {
				unscored.Rect(d.left(output), top, d.columnWidth-gap, height-min(gap, height/12))
				continue
			}
			shade := rank * shades / len(ranked)
			cells[shade].Rect(d.left(output), top, d.columnWidth-gap, height-min(gap, height/12))
			if fitsTwoDigits {
				digits := strings.TrimPrefix(fmt.Sprintf("%.2f", score), "0")
				numbers.Text(d.middle(output), top+height/2, digits, scoreStyle(shade))
			}
		}
	}

	d.Path(unscored, chart.Style{Fill: chart.Wash})
	for shade, opacity := range shadeOpacities {
		style := chart.Style{Fill: chart.Blue, Opacity: opacity}
		d.Path(cells[shade], style)
		d.Rect(d.Width-38-8*float64(shades-shade), 4, 8, 9, 0, style) // its sample in the legend
	}
	d.Text(d.Width-42-8*float64(shades), 8, "worse", chart.Style{Anchor: "end", Size: 11})
	d.Text(d.Width, 8, "better", chart.Style{Anchor: "end", Size: 11})
	d.Place(0, 0, numbers)
}

// scoreStyle is that of a number that can be read on a shade.
func scoreStyle(shade int) chart.Style {
	style := chart.Style{Fill: chart.Ink, Size: 10, Anchor: "middle"}
	if shadeOpacities[shade] > 0.5 {
		style.Fill = chart.Surface
	}
	return style
}

// drawPaths joins each state to the state before it that gives its best sum. The
// backtrack follows one of these paths.
func (d walkDrawing) drawPaths() {
	var kept, unclosed, traced chart.Path
	for output := d.first; output < d.end && d.reached(Adding, output); output++ {
		step := d.Steps[output]
		for state, sum := range step.Best {
			if sum < 0 {
				continue // No path reaches this state.
			}
			path := &kept
			dot := chart.Style{Fill: chart.Muted, Tip: "Best sum " + ScoreText(sum)}
			switch {
			case !d.closesRing(output, state):
				path = &unclosed
				dot.Fill = chart.Red
				dot.Tip += ", which does not close the ring"
			case state == step.State && d.reached(Backtracking, output):
				path = &traced
			}
			path.MoveTo(max(d.middle(output-1), tablesLeft), d.stateY(step.Via[state]%d.states()))
			path.LineTo(d.middle(output), d.stateY(state))
			if min(d.columnWidth, d.stateHeight()) >= 8 {
				d.Circle(d.middle(output), d.stateY(state), 2.5, dot)
			}
		}
	}
	thin := min(d.columnWidth/8, 1)
	d.Path(kept, chart.Style{Stroke: chart.Muted, Opacity: 0.6, Width: thin})
	d.Path(unclosed, chart.Style{Stroke: chart.Red, Opacity: 0.6, Width: thin, Dashed: true})
	d.Path(traced, chart.Style{Stroke: chart.Orange, Width: min(d.columnWidth/2, 3)})
}

// drawSums writes the best sums after the output that has just been added, if they
// have room. One that does not close the ring is struck out.
func (d walkDrawing) drawSums() {
	if d.Phase() != Adding || d.stateHeight() < 12 {
		return
	}
	output := d.output()
	for state, sum := range d.Steps[output].Best {
		if sum < 0 {
			continue
		}
		width := chart.TextWidth(ScoreText(sum)) + 6
		x := min(d.middle(output)+5, d.Width-width-2)
		y := d.stateY(state)
		d.Rect(x, y-7, width, 14, 3, chart.Style{Fill: chart.Surface})
		text := chart.Style{Fill: chart.Ink, Size: 11, Anchor: "middle"}
		if !d.closesRing(output, state) {
			text.Fill = chart.Red
			d.Line(x+2, y, x+width-2, y, chart.Style{Stroke: chart.Red})
		}
		d.Text(x+width/2, y, ScoreText(sum), text)
	}
}

// drawChoices marks the entries and the probes that the backtrack has settled. At the
// end it shows the model's own choice instead, with each output's weight.
func (d walkDrawing) drawChoices() {
	height := d.entryHeight()
	radius := min(0.42*d.columnWidth, 9)
	outline := chart.Style{Stroke: chart.Orange, Width: min(d.columnWidth/3, 2.5)}
	for output := d.first; output < d.end; output++ {
		if !d.reached(Backtracking, output) {
			continue
		}
		entry := d.tracedEntry(output)
		if d.Phase() == Weighing {
			entry = d.Entries[output]
			alpha := d.Alphas[output]
			bar := 22 * alpha / slices.Max(d.Alphas)
			style := chart.Style{Fill: chart.Green, Tip: fmt.Sprintf("Output %d: α %.3f", output+1, alpha)}
			d.Rect(d.middle(output)-radius, alphasBottom-bar, 2*radius, bar, 0, style)
		}
		d.Rect(d.left(output), tablesTop+float64(entry)*height, d.columnWidth, height, 1, outline)
		drawProbe(d.SVG, d.middle(output), probesY, radius, output, entry&1)
	}
}
