package chart_test

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"engram/chart"
)

// drawing is what these tests read back from a figure.
type drawing struct {
	Labels []label `xml:"text"`
	Paths  []struct {
		Outline string `xml:"d,attr"`
		Tip     string `xml:"title"`
	} `xml:"path"`
}

type label struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Anchor string  `xml:"text-anchor,attr"`
	Text   string  `xml:",chardata"`
}

func (l label) ends() (left, right float64) {
	width := chart.TextWidth(l.Text)
	left = l.X - width*map[string]float64{"middle": 0.5, "end": 1}[l.Anchor]
	return left, left + width
}

func read(t *testing.T, p *chart.Plot) (d drawing) {
	t.Helper()
	if err := xml.Unmarshal([]byte(p.String()), &d); err != nil {
		t.Fatal(err)
	}
	d.Labels = slices.DeleteFunc(d.Labels, func(l label) bool { return l.Text == "" })
	return d
}

// wantLegible checks that every label is within the figure, and clear of the others.
func wantLegible(t *testing.T, p *chart.Plot) {
	t.Helper()
	labels := read(t, p).Labels
	for i, l := range labels {
		left, right := l.ends()
		if left < 0 || right > p.Width || l.Y < 6 || l.Y > p.Height-6 {
			t.Errorf("%+v is cut off", l)
		}
		for _, other := range labels[:i] {
			otherLeft, otherRight := other.ends()
			if left < otherRight && otherLeft < right && math.Abs(l.Y-other.Y) < 12 {
				t.Errorf("%+v overlaps %+v", l, other)
			}
		}
	}
}

func TestTheLabelsOfMarksAreWholeOnAPhone(t *testing.T) {
	for x := 0.0; x <= 100; x += 5 {
		p := chart.NewPlot(320, 200, "", chart.Axis{Max: 100}, chart.Axis{Max: 1, Bare: true})
		p.MarkX(x, "solved", chart.Style{})
		p.MarkX(x+1, "the mean of the paper's ten runs", chart.Style{})
		wantLegible(t, p)
	}
}

func TestALowPlotHasTwoLegibleTicksOnEachAxis(t *testing.T) {
	x := chart.Axis{Label: "step", Min: 1e11, Max: 2e11}
	legend := []chart.Key{{Label: "NK ensemble"}, {Label: "plain ESN"}, {Label: "persistence"}}
	for _, y := range []chart.Axis{
		{Min: 0.6, Max: 1.45}, {Min: -0.55, Max: 0.35}, {Min: 31, Max: 89}, {Max: 3.3, Whole: true},
		{Log: true, Min: 2e-6, Max: 3}, {Log: true, Min: 0.11, Max: 1.9}, {Log: true, Min: 12, Max: 9000},
	} {
		y.Label = "error"
		p := chart.NewPlot(320, 130, "", x, y, legend...)
		wantLegible(t, p)
		var across, down int
		for _, l := range read(t, p).Labels {
			if l.Anchor == "end" {
				down++
			} else if l.Y == p.Bottom+13 {
				across++
			}
		}
		if across < 2 || down < 2 {
			t.Errorf("from %v to %v: %d ticks across and %d down", y.Min, y.Max, across, down)
		}
	}
}

func TestSmallTicksArePlainDecimals(t *testing.T) {
	for x, want := range map[float64]string{1e-5: "0.00001", -2.5e-7: "−0.00000025", 0.1 + 0.2: "0.3", 2e4: "20k"} {
		if got := chart.Short(x); got != want {
			t.Errorf("%v is written %s, want %s", x, got, want)
		}
	}
}

func TestAClippedCurveIsCutWhereItLeavesAndMarked(t *testing.T) {
	// One unit is one pixel, and y runs down from 100.
	p := &chart.Plot{
		SVG: chart.New(100, 100, ""), X: chart.Axis{Max: 100}, Y: chart.Axis{Max: 100}, Right: 100, Bottom: 100,
	}
	inside := []chart.Point{{X: 0, Y: 50}, {X: 20, Y: 100}}
	if p.ClippedCurves([][]chart.Point{inside}, chart.Style{}) {
		t.Error("a line that only touches the edge is said to leave")
	}

	p.SVG = chart.New(100, 100, "")
	line := []chart.Point{{X: 0, Y: 50}, {X: 20, Y: 150}, {X: 25, Y: 150}, {X: 45, Y: -50}}
	if !p.ClippedCurves([][]chart.Point{line}, chart.Style{}) {
		t.Error("a line that leaves is said not to")
	}
	var tips, curves []string
	for _, path := range read(t, p).Paths {
		if path.Tip == chart.OffChart {
			tip, _, _ := strings.Cut(path.Outline, "L")
			tips = append(tips, tip)
		} else {
			curves = append(curves, path.Outline)
		}
	}
	if want := []string{"M0 50L0 50L10 0M30 0L40 100"}; !slices.Equal(curves, want) {
		t.Errorf("the curve is %q, want %q", curves, want)
	}
	if want := []string{"M10 0", "M40 100"}; !slices.Equal(tips, want) {
		t.Errorf("the arrowheads point at %q, want %q", tips, want)
	}
}
