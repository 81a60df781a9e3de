package figure

import (
	"fmt"
	"math"
	"strings"

	"engram/chart"
	"engram/engine/task"
	"engram/wasm/internal/inside"
)

const (
	tallestColumn = 10  // more hidden nodes than this fill a disc
	mostLinks     = 150 // of a larger network only the strong links are drawn, and the chosen node's
	mostLabelled  = 4   // links that have room for their weights
	linkGrades    = 5   // of thickness, each drawn as one path
)

// Network is a network at a frame of a replay.
type Network struct {
	*task.Inside
	Frame  int
	Chosen int
	Memory int // the node to mark as remembering, or −1
	Height float64
}

// spot is where a node is drawn.
type spot struct{ x, y, radius float64 }

func (n Network) layout(width float64) []spot {
	var sizes [3]int
	var margins [3]float64
	for _, node := range n.Nodes {
		sizes[node.Layer]++
		margins[node.Layer] = max(margins[node.Layer], 1.2*chart.TextWidth(clip(node.Name, 14))+22) // it may be bold
	}
	left, right := margins[0], width-margins[2]
	if sizes[1] == 0 {
		left, right = max(left, width/4), min(right, width*3/4)
	}
	spots, seen := make([]spot, len(n.Nodes)), [3]float64{}
	for i, node := range n.Nodes {
		count, place := float64(sizes[node.Layer]), seen[node.Layer]+0.5
		seen[node.Layer]++
		pitch := min((n.Height-4)/count, 52)
		spots[i] = spot{left + (right-left)*float64(node.Layer)/2, n.Height/2 + pitch*(place-count/2), min(pitch/2-2.5, max(13, 48/float64(len(n.Nodes))))}
		if node.Layer == 1 && count > tallestColumn {
			// A sunflower's seeds, which spread evenly at any number.
			const goldenAngle = 2.399963
			out, across, down := math.Sqrt(place/count), (right-left)*0.33, n.Height/2-10
			spots[i].x += across * out * math.Cos(place*goldenAngle)
			spots[i].y = n.Height/2 + down*out*math.Sin(place*goldenAngle)
			spots[i].radius = min(0.45*math.Sqrt(across*down/count), 10)
		}
	}
	return spots
}

// signColour is the colour of a weight or an activity.
func signColour(negative bool) chart.Colour {
	if negative {
		return chart.Orange
	}
	return chart.Blue
}

// Draw draws the links by their weight and the nodes by their activity.
func (n Network) Draw(width float64) *chart.SVG {
	s, spots := chart.New(width, n.Height, n.title()), n.layout(width)
	n.drawLinks(s, spots)
	full := [3]float64{1, n.brightest(), 1}
	for i, node := range n.Nodes {
		at, activity := spots[i], float64(n.Activity[n.Frame*len(n.Nodes)+i])
		light := min(math.Abs(activity)/full[node.Layer], 1)
		s.Circle(at.x, at.y, at.radius, chart.Style{Fill: chart.Surface, Stroke: chart.Muted})
		s.Circle(at.x, at.y, at.radius, chart.Style{Fill: signColour(activity < 0), Opacity: max(light, 0.01), Tip: node.Name + ": " + inside.Number(activity)})
		label := chart.Style{}
		if light > 0.5 {
			label = chart.Style{Fill: chart.Ink, Bold: true}
		}
		switch number, numbered := strings.CutPrefix(node.Name, "hidden "); {
		case node.Layer == 0:
			label.Anchor = "end"
			s.Text(at.x-at.radius-6, at.y, clip(node.Name, 14), label)
		case node.Layer == 2:
			s.Text(at.x+at.radius+7, at.y, clip(node.Name, 14), label)
		case numbered && at.radius > 7:
			label = chart.Style{Fill: chart.Ink, Anchor: "middle", Size: 10}
			if light > 0.6 {
				label.Fill = chart.Surface
			}
			s.Text(at.x, at.y, number, label)
		}
	}
	if spots[0].y > 24 { // the world shows what will be sensed next, which may differ
		s.Text(0, 6, "as last sensed", chart.Style{Size: 11})
	}
	at := spots[n.Chosen]
	s.Circle(at.x, at.y, at.radius+2.5, chart.Style{Stroke: chart.Ink, Width: 2})
	if n.Memory >= 0 && n.Memory < len(spots) {
		at := spots[n.Memory]
		x, y := at.x+at.radius+7, at.y
		if n.Nodes[n.Memory].Layer == 2 {
			x = at.x - at.radius - 7 - memoryTagWidth
		}
		drawMemoryTag(s, x, y)
	}
	return s
}

// brightest returns the activity that lights a hidden node fully. That is 1,
// except in a reservoir whose units all stay near 0.
func (n Network) brightest() float64 {
	if n.States > 0 {
		return 1
	}
	var sum, count float64
	frames := len(n.Activity) / len(n.Nodes)
	for frame := 0; frame < frames; frame += 1 + frames/32 {
		for i, node := range n.Nodes {
			if node.Layer == 1 {
				sum, count = sum+math.Abs(float64(n.Activity[frame*len(n.Nodes)+i])), count+1
			}
		}
	}
	if sum == 0 {
		return 1
	}
	return min(1, 3*sum/count)
}

const memoryTagWidth = 60

func drawMemoryTag(s *chart.SVG, x, y float64) {
	s.Rect(x, y-8, memoryTagWidth, 16, 8, chart.Style{Fill: chart.Green})
	s.Text(x+memoryTagWidth/2, y-0.5, "memory", chart.Style{Fill: chart.Surface, Anchor: "middle", Size: 11, Bold: true})
}

func (n Network) drawLinks(s *chart.SVG, spots []spot) {
	var usual float64
	for _, link := range n.Links {
		usual += math.Abs(float64(link.Weight)) / float64(len(n.Links))
	}
	type kind struct{ chosen, negative bool }
	paths := map[kind]*[linkGrades]chart.Path{{false, false}: {}, {false, true}: {}, {true, false}: {}, {true, true}: {}}
	for _, link := range n.Links {
		k, strength := kind{link.From == n.Chosen || link.To == n.Chosen, link.Weight < 0}, math.Abs(float64(link.Weight))/usual
		if link.Weight != 0 && (k.chosen || len(n.Links) <= mostLinks || strength > 1.5) {
			addLink(&paths[k][int(min(2*strength, linkGrades-1))], spots[link.From], spots[link.To])
		}
	}
	for _, k := range []kind{{false, false}, {false, true}, {true, false}, {true, true}} {
		opacity := 0.26
		if k.chosen {
			opacity = 0.9
		}
		for grade, path := range paths[k] {
			s.Path(path, chart.Style{Stroke: signColour(k.negative), Width: 0.6 + 0.7*float64(grade), Opacity: opacity})
		}
	}
	for _, link := range n.Links {
		if from, to := spots[link.From], spots[link.To]; len(n.Links) <= mostLabelled && from.x < to.x {
			s.Text(from.x+0.3*(to.x-from.x), from.y+0.3*(to.y-from.y)-11, "× "+inside.Number(float64(link.Weight)), chart.Style{Anchor: "middle"})
		}
	}
}

// addLink adds a straight link, or a bow for one that loops or runs within a column.
func addLink(path *chart.Path, from, to spot) {
	path.MoveTo(from.x, from.y)
	switch {
	case from == to:
		reach := 2.6 * from.radius
		path.CurveTo(from.x-reach, from.y-reach/2, from.x-reach, from.y+reach/2, to.x, to.y)
	case from.x == to.x:
		bow := math.Copysign(14, to.y-from.y) + (to.y-from.y)/4
		path.CurveTo(from.x+bow, from.y, to.x+bow, to.y, to.x, to.y)
	default:
		path.LineTo(to.x, to.y)
	}
}

func (n Network) title() string {
	var lit [3][]string
	for i, node := range n.Nodes {
		if math.Abs(float64(n.Activity[n.Frame*len(n.Nodes)+i])) > 0.5 {
			lit[node.Layer] = append(lit[node.Layer], node.Name)
		}
	}
	list := func(names []string) string {
		if names == nil {
			return "none"
		}
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("A network of %d nodes. Inputs that are on: %s. Hidden nodes that are on: %d. Outputs that are on: %s.",
		len(n.Nodes), list(lit[0]), len(lit[1]), list(lit[2]))
}

// NodeAt returns the node nearest to a click, of those that are no input.
func (n Network) NodeAt(width, x, y float64) int {
	spots := n.layout(width)
	return nearest(len(spots), math.Inf(1), func(i int) float64 {
		if n.Nodes[i].Layer == 0 {
			return math.Inf(1)
		}
		return math.Hypot(spots[i].x-x, spots[i].y-y)
	})
}
