package figure

import (
	"fmt"
	"math"
	"strconv"

	"engram/chart"
	"engram/engine/display"
	"engram/engine/task"
	"engram/wasm/internal/inside"
)

// Ensemble draws a whole NK network at a frame, as Figure 1 of its paper does. From top to
// bottom it has the inputs and the reservoir, the probes, the outputs, and their weighted vote.
// The network must have a Vote.
type Ensemble struct{ Network }

// rowNameWidth is the room, in pixels, for the names of the probes' row and the outputs'.
const rowNameWidth = 50

// ensembleLayout places the parts of an [Ensemble]. Its lengths are in pixels.
type ensembleLayout struct {
	nodes               []spot
	left, right, bottom float64 // of the reservoir
	probeY, outputY     float64
	pitch, dot          float64 // from one probe to the next, and a probe's radius
	outputsFrom         float64 // the first output's place, counted in probes
}

func (e Ensemble) layout(width float64) ensembleLayout {
	var counts [layers]float64
	nameWidth := 0.0
	for _, node := range e.Nodes {
		counts[node.Layer]++
		if node.Layer == inputLayer {
			nameWidth = max(nameWidth, 1.2*chart.TextWidth(shorten(node.Name, nameLetters)))
		}
	}
	probes := float64(len(e.Vote.Probes))
	l := ensembleLayout{
		left: nameWidth + 60, right: width - 1, bottom: 0.4 * e.Height,
		probeY: 0.54 * e.Height, outputY: 0.72 * e.Height,
		pitch: (width - rowNameWidth) / probes, outputsFrom: (probes - float64(len(e.Vote.Outputs))) / 2,
	}
	l.dot = min(0.44*l.pitch, 10)

	var placed [layers]float64
	for _, node := range e.Nodes {
		count := counts[node.Layer]
		place := placed[node.Layer] + 0.5
		placed[node.Layer]++
		var at spot
		switch node.Layer {
		case inputLayer:
			spacing := (l.bottom - 14) / count
			at = spot{x: nameWidth + 18, y: 14 + spacing*place, radius: min(0.42*spacing, 10)}
		case hiddenLayer:
			at = l.unit(place, count)
		case outputLayer:
			at = spot{x: rowNameWidth + (width-rowNameWidth)*place/count, y: e.Height - 15, radius: 12}
		}
		l.nodes = append(l.nodes, at)
	}
	return l
}

// unit places one of the reservoir's units. They go from left to right, and each is lower than
// the last by the golden ratio of the height, wrapped round, which spreads any number evenly.
func (l ensembleLayout) unit(place, count float64) spot {
	const top, margin = 24, 11 // The reservoir's name is at the top.
	width, height := l.right-l.left-2*margin, l.bottom-top-margin
	_, down := math.Modf(place * math.Phi)
	return spot{
		x: l.left + margin + width*place/count, y: top + height*down,
		radius: min(0.27*math.Sqrt(width*height/count), 8),
	}
}

func (l ensembleLayout) probe(i int) spot {
	return spot{rowNameWidth + l.pitch*(float64(i)+0.5), l.probeY, l.dot}
}

func (l ensembleLayout) output(i int) spot {
	return spot{rowNameWidth + l.pitch*(l.outputsFrom+float64(i)+0.5), l.outputY, l.dot}
}

// Action returns which action's vote is drawn, and its node. It is the chosen node if that
// is an action, and otherwise the first.
func (e Ensemble) Action() (action, node int) {
	first := len(e.Nodes) - e.Vote.Actions
	action = max(e.Chosen-first, 0)
	return action, first + action
}

// NodeAt returns the reservoir's unit or the action that is nearest to a click.
func (e Ensemble) NodeAt(width, x, y float64) int { return e.nearestNode(e.layout(width).nodes, x, y) }

// Draw draws the network, lit by its activity.
func (e Ensemble) Draw(width float64) *chart.SVG {
	l := e.layout(width)
	s := chart.New(width, e.Height, e.title())
	s.Rect(l.left, 1, l.right-l.left, l.bottom, 14, chart.Style{Fill: chart.Wash})
	e.drawLinks(s, l.nodes)
	e.drawWires(s, l)
	e.drawProbes(s, l)
	e.drawOutputs(s, l)
	e.drawNodes(s, l.nodes)

	name := chart.Style{Size: 11}
	s.Text(0, 6, "inputs", name)
	s.Text(l.left+10, 9, "reservoir", name)
	s.Text(0, l.probeY, "probes", name)
	s.Text(0, l.outputY, "outputs", name)
	s.Text(0, e.Height-15, "vote", name)
	return s
}

// drawWires draws the links below the reservoir. Those that lead to the vote stand out.
func (e Ensemble) drawWires(s *chart.SVG, l ensembleLayout) {
	var idle, live chart.Path
	wire := func(isLive bool, from, to spot) {
		path := &idle
		if isLive {
			path = &live
		}
		middle := (from.y + to.y) / 2
		path.MoveTo(from.x, from.y)
		path.CurveTo(from.x, middle, to.x, middle, to.x, to.y)
	}
	// Each probe reads every unit of the reservoir, so one wire stands for all those links.
	for i, probe := range e.Vote.Probes {
		if probe.On {
			along := (float64(i) + 0.5) / float64(len(e.Vote.Probes))
			wire(len(probe.Values) > 0, spot{x: l.left + 10 + along*(l.right-l.left-20), y: l.bottom + 1}, l.probe(i))
		}
	}
	for i, output := range e.Vote.Outputs {
		for _, probe := range output.Probes {
			wire(len(output.Values) > 0, l.probe(probe), l.output(i))
		}
	}
	s.Path(idle, chart.Style{Stroke: chart.Muted, Opacity: 0.22, Width: min(l.dot/4, 1)})
	s.Path(live, chart.Style{Stroke: chart.Ink, Opacity: 0.7, Width: min(l.dot/4, 1.3)})
}

// value returns what a probe or an output gives to the action on show.
func (e Ensemble) value(values task.Floats) float64 {
	action, _ := e.Action()
	return float64(values[e.Frame*e.Vote.Actions+action])
}

// glow returns how brightly a value lights a probe or an output. A balanced cart needs
// only small pushes, which the square root keeps visible.
func glow(value float64) float64 { return min(math.Sqrt(math.Abs(value)), 1) }

// drawProbes draws a probe that is off as a cross, and lights those that reach the vote.
func (e Ensemble) drawProbes(s *chart.SVG, l ensembleLayout) {
	var crosses chart.Path
	for i, probe := range e.Vote.Probes {
		at := l.probe(i)
		switch {
		case !probe.On:
			arm := 0.45 * l.dot
			crosses.MoveTo(at.x-arm, at.y-arm)
			crosses.LineTo(at.x+arm, at.y+arm)
			crosses.MoveTo(at.x-arm, at.y+arm)
			crosses.LineTo(at.x+arm, at.y-arm)
		case len(probe.Values) == 0:
			s.Circle(at.x, at.y, at.radius, chart.Style{Fill: chart.Surface, Stroke: chart.Rule, Width: min(l.dot/3, 1)})
			numberSpot(s, at, i, chart.Muted)
		default:
			value := e.value(probe.Values)
			drawLit(s, at, "probe "+strconv.Itoa(i+1), value, 0.7*glow(value))
			numberSpot(s, at, i, chart.Ink)
		}
	}
	s.Path(crosses, chart.Style{Stroke: chart.Muted, Width: min(l.dot/4, 1.5)})
}

// drawOutputs draws the outputs as squares. Each that votes has a spoke as thick as its weight.
func (e Ensemble) drawOutputs(s *chart.SVG, l ensembleLayout) {
	_, node := e.Action()
	vote := l.nodes[node]
	for i, output := range e.Vote.Outputs {
		at := l.output(i)
		square := func(style chart.Style) { s.Rect(at.x-l.dot, at.y-l.dot, 2*l.dot, 2*l.dot, l.dot/3, style) }
		if len(output.Values) == 0 {
			square(chart.Style{Fill: chart.Surface, Stroke: chart.Rule, Width: min(l.dot/3, 1)})
			numberSpot(s, at, i, chart.Muted)
			continue
		}
		value := e.value(output.Values)
		colour := signColour(value < 0)
		var spoke chart.Path
		spoke.MoveTo(at.x, at.y)
		spoke.CurveTo(at.x, vote.y-20, vote.x, at.y+20, vote.x, vote.y)
		s.Path(spoke, chart.Style{Stroke: colour, Opacity: 0.7, Width: clamp(12*float64(output.Alpha), 0.4, 5)})
		square(chart.Style{Fill: chart.Surface, Stroke: chart.Green, Width: min(l.dot/3, 2)})
		square(chart.Style{
			Fill: colour, Opacity: max(0.7*glow(value), 0.01), Tip: "output " + strconv.Itoa(i+1) + ": " + display.Brief(value),
		})
		numberSpot(s, at, i, chart.Ink)
	}
}

// numberSpot writes the number of a probe or an output within it, counted from 1, if there is room.
func numberSpot(s *chart.SVG, at spot, index int, colour chart.Colour) {
	if at.radius >= 8 {
		s.Text(at.x, at.y, strconv.Itoa(index+1), chart.Style{Fill: colour, Anchor: "middle", Size: 11})
	}
}

func (e Ensemble) title() string {
	var counts [layers]int
	for _, node := range e.Nodes {
		counts[node.Layer]++
	}
	on := 0
	for _, probe := range e.Vote.Probes {
		if probe.On {
			on++
		}
	}
	action, node := e.Action()
	return fmt.Sprintf("The inputs feed a reservoir of %d units. Of the %d probes that read it, %d are on. "+
		"Of the %d outputs that read those, %d vote. Their vote for %s is %s.",
		counts[hiddenLayer], len(e.Vote.Probes), on, len(e.Vote.Outputs), len(inside.Ballots(e.Vote, e.Frame, action)),
		e.Nodes[node].Name, display.Brief(e.activity(e.Frame, node)))
}
