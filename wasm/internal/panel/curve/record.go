package curve

import (
	"fmt"
	"math"
	"slices"

	"engram/chart"
	"engram/engine/task"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/widget"
)

// record is what the curve shows of a search.
type record struct {
	task        task.Info
	best        []chart.Point // evaluations and fitness, at each gain
	median      []chart.Point
	playable    bool // each point of best is a champion that can be played
	picked      int  // the index into best of the champion on show, or −1
	evaluations int
	solvedAt    int // or 0
	paper       int // the paper's evaluations, or 0
}

// recordOf returns the lab's own search, or else the one that made the model on show.
func recordOf(l *lab.Lab) record {
	r := record{task: l.Spec().Task(), picked: l.ChampionIndex()}
	spec := l.Spec()
	if search := l.Search(); search != nil {
		spec = search.Subject.Spec
		r.evaluations = search.Progress.Evaluations
		r.playable = len(search.Champions) > 0
		for _, champion := range search.Champions {
			r.best = append(r.best, chart.Point{X: float64(champion.At), Y: champion.Result.Fitness})
		}
		for _, sample := range search.Samples {
			r.median = append(r.median, chart.Point{X: float64(sample.Evaluations), Y: sample.Median})
		}
	}
	if run := l.Record(); run != nil {
		spec = run.Spec
		r.evaluations = run.Evaluations
		if run.SolvedAt != nil {
			r.solvedAt = *run.SolvedAt
		}
		if !r.playable {
			for _, gain := range run.History {
				r.best = append(r.best, chart.Point{X: gain[0], Y: gain[1]})
			}
		}
	}
	r.paper = spec.Notes().Evaluations
	return r
}

func (r record) axes() (x, y chart.Axis) {
	x = chart.Axis{Label: "evaluations", Log: true, Min: 10, Max: 1.3 * float64(max(r.evaluations, r.paper, 100))}
	if len(r.best) > 0 {
		x.Min = min(max(1, r.best[0].X), x.Max/10) / 1.2
	}
	var scores []float64
	for _, point := range slices.Concat(r.best, r.median) {
		scores = append(scores, point.Y)
	}
	y = chart.Span(r.task.Measure+widget.Either(r.task.Higher, " (higher is better)", " (lower is better)"), scores...)
	if len(scores) == 0 {
		return x, y
	}
	headroom := 0.0 // A rising curve must stay under the labels of the marks.
	if r.task.Higher {
		headroom = 0.3
	}
	y.Max += headroom * (y.Max - y.Min)
	if low, high := slices.Min(scores), slices.Max(scores); low > 0 && high > 20*low {
		y.Log = true
		y.Min = low / 1.3
		y.Max = 1.3 * high * math.Pow(high/low, headroom)
	}
	return x, y
}

// plot draws the best fitness against evaluations.
func (r record) plot(width, height float64) *chart.Plot {
	best := chart.Style{Stroke: chart.Blue, Width: 2}
	median := chart.Style{Stroke: chart.Orange, Width: 1.5}
	legend := []chart.Key{{Label: "best", Style: best}}
	if len(r.median) > 0 {
		legend = append(legend, chart.Key{Label: "median", Style: median})
	}
	x, y := r.axes()
	p := chart.NewPlot(width, height, r.title(), x, y, legend...)
	if r.paper > 0 {
		p.MarkX(float64(r.paper), "the paper", chart.Style{Stroke: chart.Muted, Dashed: true})
	}
	if r.solvedAt > 0 {
		p.MarkX(float64(r.solvedAt), "solved", chart.Style{Stroke: chart.Green, Dashed: true})
	}
	p.Curve(r.median, median)
	p.Curve(chart.Steps(r.best, float64(r.evaluations)), best)
	for i, point := range r.best {
		if i == r.picked {
			p.Dot(point, 7, chart.Style{Stroke: chart.Ink, Width: 2, Fill: chart.Surface})
		}
		if r.playable || len(r.best) == 1 {
			p.Dot(point, 3, chart.Style{Fill: chart.Blue})
		}
	}
	return p
}

func (r record) title() string {
	if len(r.best) == 0 {
		return "Learning curve, still empty"
	}
	return fmt.Sprintf("Learning curve: the best score goes from %.4g to %.4g in %d evaluations",
		r.best[0].Y, r.best[len(r.best)-1].Y, r.evaluations)
}

// nearestGain returns the index into best of the gain that is nearest to a pointer, or −1.
func (r record) nearestGain(pointer widget.Pointer) int {
	p := r.plot(pointer.Width, pointer.Height)
	nearest, least := -1, math.Inf(1)
	for i, point := range r.best {
		if distance := math.Hypot(p.PixelX(point.X)-pointer.X, p.PixelY(point.Y)-pointer.Y); distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}
