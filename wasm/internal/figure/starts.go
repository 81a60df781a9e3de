package figure

import (
	"fmt"
	"math"

	"engram/chart"
)

// Starts is a map of the cart's 625 test starts, in 5 × 5 blocks of 5 × 5 squares. The cart's
// position and speed pick the block, and the long pole's angle and speed pick the square.
type Starts struct {
	Survived []bool // for each start; nil until it is known
	Playing  int    // the start on show, or −1
}

// StartValues has the five values of x, ẋ, θ₁ and θ̇₁, in m, m/s, degrees and degrees/s.
var StartValues = [4][5]float64{
	{-1.94, -1.08, 0, 1.08, 1.94},
	{-1.22, -0.68, 0, 0.68, 1.22},
	{-3.2, -1.8, 0, 1.8, 3.2},
	{-7.7, -4.3, 0, 4.3, 7.7},
}

// StartPlaces is what the next value of each of those adds to a start's index. So an
// index is a number in base 5, with a digit for each.
var StartPlaces = [4]int{125, 25, 5, 1}

const (
	startCount            = 625
	startsLeft, startsTop = 38, 20 // pixels
	blockGap              = 0.4    // squares
	squaresAcross         = 25 + 4*blockGap
)

func startSize(width float64) float64 { return (min(width, 330) - startsLeft - 2) / squaresAcross }

// startCorner returns the top left of a start's square. Both speeds rise upwards.
func startCorner(start int, size float64) (x, y float64) {
	digit := func(part int) float64 { return float64(start / StartPlaces[part] % 5) }
	position, speed, angle, spin := digit(0), digit(1), digit(2), digit(3)
	across := position*(5+blockGap) + angle
	down := (4-speed)*(5+blockGap) + (4 - spin)
	return startsLeft + size*across, startsTop + size*down
}

// Draw draws the map.
func (s Starts) Draw(width float64) *chart.SVG {
	size := startSize(width)
	side := size * squaresAcross
	var survived, failed, unknown chart.Path
	count := 0
	for start := range startCount {
		path := &failed
		if s.Survived == nil {
			path = &unknown
		} else if s.Survived[start] {
			path = &survived
			count++
		}
		x, y := startCorner(start, size)
		path.Rect(x, y, size-1, size-1)
	}
	svg := chart.New(width, startsTop+side+36, fmt.Sprintf("A map of the 625 test starts, of which %d survive", count))
	svg.Path(unknown, chart.Style{Fill: chart.Wash})
	svg.Path(survived, chart.Style{Fill: chart.Sky, Opacity: 0.45})
	svg.Path(failed, chart.Style{Fill: chart.Red})
	labelStarts(svg, size)
	if s.Playing >= 0 {
		x, y := startCorner(s.Playing, size)
		svg.Rect(x-1.5, y-1.5, size+2, size+2, 2, chart.Style{Stroke: chart.Ink, Width: 2})
	}
	return svg
}

// labelStarts draws the map's axes and its legend.
func labelStarts(svg *chart.SVG, size float64) {
	const middleSquare = 12 // of a block
	side := size * squaresAcross
	for i := range 5 {
		// The blocks on the diagonal stand in every column and every row.
		x, y := startCorner(i*StartPlaces[0]+i*StartPlaces[1]+middleSquare, size)
		svg.Text(x+size/2, startsTop+side+10, chart.Short(StartValues[0][i]), chart.Style{Anchor: "middle"})
		svg.Text(startsLeft-5, y+size/2, chart.Short(StartValues[1][i]), chart.Style{Anchor: "end"})
	}
	svg.Text(0, 8, "Cart's speed, m/s", chart.Style{Fill: chart.Ink})
	svg.Text(startsLeft+side/2, startsTop+side+27, "cart's position, m", chart.Style{Anchor: "middle"})

	right := startsLeft + side
	svg.Rect(right-119, 3, 10, 10, 0, chart.Style{Fill: chart.Sky, Opacity: 0.45})
	svg.Text(right-105, 8, "survives", chart.Style{})
	svg.Rect(right-41, 3, 10, 10, 0, chart.Style{Fill: chart.Red})
	svg.Text(right-27, 8, "fails", chart.Style{})
}

// StartAt returns the start at a point of the map, or −1.
func StartAt(width, x, y float64) int {
	size := startSize(width)
	return nearest(startCount, size, func(start int) float64 {
		left, top := startCorner(start, size)
		return math.Hypot(left+size/2-x, top+size/2-y)
	})
}
