package study

import (
	"io"
	"math"
	"strings"

	"engram/chart"
)

// WriteSVG draws the charts of every race in one file. If the study is unfinished,
// the lines at the top say so.
func (r Report) WriteSVG(w io.Writer) error {
	const chartWidth, margin, lineHeight, titleHeight = 480, 16, 18, 34
	sheet := chart.New(2*chartWidth+3*margin, margin, "The share of runs solved, and each run's score")
	if r.Unfinished != "" {
		for sentence := range strings.SplitAfterSeq(r.Unfinished, ". ") {
			sheet.Text(margin, sheet.Height+lineHeight/2, sentence, chart.Style{Fill: chart.Red, Bold: true})
			sheet.Height += lineHeight
		}
		sheet.Height += margin
	}
	for _, race := range r.Races {
		top := sheet.Height
		sheet.Text(margin, top+10, race.Title+" "+r.Shared, chart.Style{Fill: chart.Ink, Size: 15, Bold: true})
		solved := race.SolvedChart(chartWidth)
		scores := race.ScoreChart(chartWidth)
		sheet.Place(margin, top+titleHeight, solved)
		sheet.Place(2*margin+chartWidth, top+titleHeight, scores)
		sheet.Height = top + titleHeight + max(solved.Height, scores.Height) + margin
	}
	_, err := io.WriteString(w, sheet.File())
	return err
}

// plot starts a chart with a legend of the race's rows, and room for that legend.
func (r Race) plot(width float64, title string, x, y chart.Axis) *chart.Plot {
	const plotHeight, lineHeight, swatchWidth = 280, 17, 34
	var legend []chart.Key
	legendWidth := 0.0
	for i, row := range r.Rows {
		legend = append(legend, chart.Key{Label: row.Label, Style: chart.Style{Fill: chart.Series(i)}})
		legendWidth += chart.TextWidth(row.Label) + swatchWidth
	}
	// When the legend wraps, its lines are at least half full.
	lines := min(float64(len(legend)), math.Floor(2*legendWidth/width))
	return chart.NewPlot(width, plotHeight+float64(lineHeight*lines), title, x, y, legend...)
}

// bandStyle paints the interval of the row at an index.
func bandStyle(index int) chart.Style { return chart.Style{Fill: chart.Series(index), Opacity: 0.13} }
