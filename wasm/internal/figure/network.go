package figure

import (
	"fmt"
	"math"
	"strings"

	"engram/chart"
	"engram/engine/display"
	"engram/engine/task"
)

const (
	mostLinks    = 150 // Of a larger network only the strong links are drawn, and those of the chosen node.
	mostLabelled = 4   // A network with more links has no room to show their weights.
	thicknesses  = 5   // All the links of one thickness and colour are drawn as one path.
)

// Network is a network at a frame of a replay.
type Network struct {
	*task.Inside
	Frame  int
	Chosen int     // the node whose links stand out
	Memory int     // the node to mark as remembering, or −1
	Height float64 // in pixels
}

// signColour is the colour of a weight or an activity.
func signColour(negative bool) chart.Colour {
	if negative {
		return chart.Orange
	}
	return chart.Blue
}

// activity returns what a node puts out at a frame.
func (n Network) activity(frame, node int) float64 {
	return float64(n.Activity[frame*len(n.Nodes)+node])
}

// Draw draws the links by their weight and the nodes by their activity.
func (n Network) Draw(width float64) *chart.SVG {
	s := chart.New(width, n.Height, n.title())
	spots := n.layout(width)
	n.drawLinks(s, spots)
	n.labelLinks(s, spots)
	n.drawNodes(s, spots)
	if spots[0].y > 24 {
		// The world shows what will be sensed next, which may differ.
		s.Text(0, 6, "as last sensed", chart.Style{Size: 11})
	}
	return s
}

// drawNodes draws the nodes with their names, and marks the chosen one and the memory.
func (n Network) drawNodes(s *chart.SVG, spots []spot) {
	fullyLit := [layers]float64{1, n.fullHiddenActivity(), 1}
	for i, node := range n.Nodes {
		at := spots[i]
		activity := n.activity(n.Frame, i)
		light := min(math.Abs(activity)/fullyLit[node.Layer], 1)
		drawLit(s, at, node.Name, activity, light)
		labelNode(s, node, at, light)
	}

	chosen := spots[n.Chosen]
	s.Circle(chosen.x, chosen.y, chosen.radius+2.5, chart.Style{Stroke: chart.Ink, Width: 2})
	if n.Memory >= 0 && n.Memory < len(spots) {
		at := spots[n.Memory]
		x := at.x + at.radius + 7
		if n.Nodes[n.Memory].Layer == outputLayer {
			x = at.x - at.radius - 7 - memoryTagWidth // Its name is on the right.
		}
		drawMemoryTag(s, x, at.y)
	}
}

// drawLit draws a node in the colour of its activity's sign. light is how brightly, from 0 to 1.
func drawLit(s *chart.SVG, at spot, name string, activity, light float64) {
	s.Circle(at.x, at.y, at.radius, chart.Style{Fill: chart.Surface, Stroke: chart.Muted, Width: min(at.radius/3, 1)})
	s.Circle(at.x, at.y, at.radius, chart.Style{
		Fill: signColour(activity < 0), Opacity: max(light, 0.01), Tip: name + ": " + display.Brief(activity),
	})
}

// labelNode writes the name of an input or an output beside it, and the number of a
// hidden node within it. light is how brightly the node is lit, from 0 to 1.
func labelNode(s *chart.SVG, node task.Node, at spot, light float64) {
	var style chart.Style
	if light > 0.5 {
		style = chart.Style{Fill: chart.Ink, Bold: true}
	}
	_, number, isNumbered := strings.Cut(node.Name, " ") // as in "hidden 3" or "cell 3"
	switch {
	case node.Layer == inputLayer:
		style.Anchor = "end"
		s.Text(at.x-at.radius-6, at.y, shorten(node.Name, nameLetters), style)
	case node.Layer == outputLayer:
		s.Text(at.x+at.radius+7, at.y, shorten(node.Name, nameLetters), style)
	case isNumbered && at.radius > 7:
		style = chart.Style{Fill: chart.Ink, Anchor: "middle", Size: 10}
		if light > 0.6 {
			style.Fill = chart.Surface
		}
		s.Text(at.x, at.y, number, style)
	}
}

// fullHiddenActivity returns the activity that lights a hidden node fully. That is 1,
// except in a reservoir whose units all stay near 0.
func (n Network) fullHiddenActivity() float64 {
	const sampledFrames = 32
	if n.States > 0 {
		return 1
	}
	var sum, count float64
	frames := len(n.Activity) / len(n.Nodes)
	for frame := 0; frame < frames; frame += 1 + frames/sampledFrames {
		for i, node := range n.Nodes {
			if node.Layer == hiddenLayer {
				sum += math.Abs(n.activity(frame, i))
				count++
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

// linkKind decides a link's colour and opacity.
type linkKind struct{ ofChosen, negative bool }

// linkKinds are in the order of drawing, so the chosen node's links are on top.
var linkKinds = []linkKind{{false, false}, {false, true}, {true, false}, {true, true}}

func (n Network) drawLinks(s *chart.SVG, spots []spot) {
	var meanSize float64
	for _, link := range n.Links {
		meanSize += math.Abs(float64(link.Weight)) / float64(len(n.Links))
	}
	paths := map[linkKind][]chart.Path{}
	for _, kind := range linkKinds {
		paths[kind] = make([]chart.Path, thicknesses)
	}
	for _, link := range n.Links {
		kind := linkKind{ofChosen: link.From == n.Chosen || link.To == n.Chosen, negative: link.Weight < 0}
		strength := math.Abs(float64(link.Weight)) / meanSize
		isShown := kind.ofChosen || len(n.Links) <= mostLinks || strength > 1.5
		if isShown && link.Weight != 0 {
			thickness := int(min(2*strength, thicknesses-1))
			addLink(&paths[kind][thickness], spots[link.From], spots[link.To])
		}
	}

	for _, kind := range linkKinds {
		style := chart.Style{Stroke: signColour(kind.negative), Opacity: 0.26}
		if kind.ofChosen {
			style.Opacity = 0.9
		}
		for thickness, path := range paths[kind] {
			style.Width = 0.6 + 0.7*float64(thickness)
			s.Path(path, style)
		}
	}
}

// labelLinks writes the weights of a tiny network beside its forward links.
func (n Network) labelLinks(s *chart.SVG, spots []spot) {
	if len(n.Links) > mostLabelled {
		return
	}
	for _, link := range n.Links {
		from, to := spots[link.From], spots[link.To]
		if from.x < to.x {
			label := "× " + display.Brief(float64(link.Weight))
			s.Text(from.x+0.3*(to.x-from.x), from.y+0.3*(to.y-from.y)-11, label, chart.Style{Anchor: "middle"})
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
	var lit [layers][]string
	for i, node := range n.Nodes {
		if math.Abs(n.activity(n.Frame, i)) > 0.5 {
			lit[node.Layer] = append(lit[node.Layer], node.Name)
		}
	}
	list := func(names []string) string {
		if names == nil {
			return "none"
		}
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf(
		"A network of %d nodes. Inputs that are on: %s. Hidden nodes that are on: %d. Outputs that are on: %s.",
		len(n.Nodes), list(lit[inputLayer]), len(lit[hiddenLayer]), list(lit[outputLayer]))
}
