package figure

import (
	"math"
	"strings"

	"engram/chart"
	"engram/engine/display"
	"engram/wasm/internal/inside"
)

// Neuron draws one cycle of a state-enhanced node, as Figure 1 of its paper lays it out:
// the weighted inputs and the −1, their sum, the states before and after the genes, and the sigmoid.
type Neuron struct {
	*inside.Neuron
	Memory int // the state to mark as remembering, or −1
}

// The sizes of a [Neuron]'s parts, in pixels.
const (
	neuronHeading = 20 // the room for a part's heading
	inputRow      = 16
	stateRow      = 21
	inputsWidth   = 226
	statesWidth   = 150
	sigmoidWidth  = 66
	sigmoidHeight = 52
	sumRadius     = 10
)

// neuronLayout places the parts of a [Neuron]. They stand side by side if there is room,
// and otherwise the inputs stand above the rest.
type neuronLayout struct {
	stacked                 bool
	inputs, states, sigmoid chart.Point // the top left corner of each, with its heading
	sum                     chart.Point
	height                  float64
}

func (n Neuron) layout(width float64) neuronLayout {
	const leastGap, widestGap = 19, 48
	inputsHeight := neuronHeading + inputRow*float64(len(n.Sources)+2)
	restHeight := neuronHeading + max(stateRow*float64(len(n.Cycle.After))+8, sigmoidHeight+38)
	spare := width - inputsWidth - statesWidth - sigmoidWidth
	if spare < 3*leastGap {
		top := inputsHeight + 22
		return neuronLayout{
			stacked: true, height: top + restHeight,
			sum:    chart.Point{X: min(inputsWidth+36, width-sumRadius-1), Y: inputsHeight - inputRow/2},
			states: chart.Point{X: 18, Y: top}, sigmoid: chart.Point{X: min(width-sigmoidWidth-2, 230), Y: top},
		}
	}
	gap := min(spare/3, widestGap)
	left := (spare - 3*gap) / 2
	l := neuronLayout{inputs: chart.Point{X: left}, height: max(inputsHeight, restHeight)}
	l.states.X = left + inputsWidth + 2.3*gap
	l.sigmoid.X = l.states.X + statesWidth + 0.7*gap - 1
	l.sum = chart.Point{X: l.states.X - sumRadius - 0.45*gap, Y: l.stateY(0)}
	return l
}

// stateY returns the middle of a state's row.
func (l neuronLayout) stateY(state int) float64 {
	return l.states.Y + neuronHeading + 4 + stateRow*(float64(state)+0.5)
}

// Draw draws the neuron.
func (n Neuron) Draw(width float64) *chart.SVG {
	l := n.layout(width)
	s := chart.New(width, l.height, n.title())
	n.drawInputs(s, l)
	n.drawSum(s, l)
	n.drawStates(s, l)
	n.drawSigmoid(s, l)
	return s
}

// number writes one of a cycle's numbers, or a dash if there is no cycle.
func (n Neuron) number(values []float32, i int) string {
	if n.Idle {
		return "–"
	}
	return display.Brief(float64(values[i]))
}

func (n Neuron) output() string { return n.number([]float32{n.Cycle.Output}, 0) }

func (n Neuron) sigmoidName() string {
	if n.Tanh {
		return "tanh"
	}
	return "sigmoid"
}

var (
	numberStyle = chart.Style{Fill: chart.Ink, Anchor: "end"}
	totalStyle  = chart.Style{Fill: chart.Ink, Anchor: "end", Bold: true}
	wireStyle   = chart.Style{Stroke: chart.Muted, Width: 1.5}
)

// drawInputs writes the sum as a column, with a wire from each of its terms.
func (n Neuron) drawInputs(s *chart.SVG, l neuronLayout) {
	left := l.inputs.X
	value, weight, product := left+116, left+170, left+inputsWidth // where the columns end
	heading := chart.Style{Size: 11, Anchor: "end"}
	s.Text(value, 7, "input", heading)
	s.Text(weight, 7, "× weight", heading)
	s.Text(product, 7, "=", heading)

	y := neuronHeading + inputRow/2.0 - 2
	wire := func(term float64) {
		var path chart.Path
		path.MoveTo(product+4, y)
		path.CurveTo(l.sum.X-sumRadius/2, y, l.sum.X, y, l.sum.X, l.sum.Y)
		style := chart.Style{Stroke: signColour(term < 0), Width: 0.7 + min(math.Abs(term)/2, 2), Opacity: 0.7}
		if term == 0 {
			style = chart.Style{Stroke: chart.Rule}
		}
		s.Path(path, style)
	}
	for i, name := range n.Sources {
		s.Text(left, y, shorten(name, 11), chart.Style{Size: 11})
		writeNumber(s, value, y, n.number(n.Cycle.Sources, i), numberStyle)
		writeNumber(s, weight, y, display.Brief(float64(n.Weights[i])), chart.Style{Anchor: "end"})
		writeNumber(s, product, y, n.number(n.Cycle.Products, i), numberStyle)
		if n.Idle {
			wire(0)
		} else {
			wire(float64(n.Cycle.Products[i]))
		}
		y += inputRow
	}
	s.Text(left, y, "always", chart.Style{Size: 11})
	s.Text(product, y, "−1", numberStyle)
	wire(-1)
	y += inputRow + 2
	s.Line(left, y-9, product, y-9, chart.Style{Stroke: chart.Muted})
	s.Text(left, y, "sum, which s₀ is set to", chart.Style{Size: 11})
	s.Text(product, y, n.number(n.Cycle.Before, 0), totalStyle)
}

// drawSum draws the sign of the sum, and its wire to the input-output state.
func (n Neuron) drawSum(s *chart.SVG, l neuronLayout) {
	var wire chart.Path
	wire.MoveTo(l.sum.X, l.sum.Y)
	if l.stacked {
		between := l.states.Y - 8
		wire.LineTo(l.sum.X, between)
		wire.LineTo(3, between)
		wire.LineTo(3, l.stateY(0))
	}
	wire.LineTo(l.states.X, l.stateY(0))
	s.Path(wire, wireStyle)
	drawArrowhead(s, l.states.X, l.stateY(0))
	s.Circle(l.sum.X, l.sum.Y, sumRadius, chart.Style{Fill: chart.Surface, Stroke: chart.Ink, Width: 1.5})
	s.Text(l.sum.X, l.sum.Y, "Σ", chart.Style{Fill: chart.Ink, Anchor: "middle"})
}

// drawArrowhead draws the tip of an arrow that points to the right.
func drawArrowhead(s *chart.SVG, x, y float64) {
	var head chart.Path
	head.MoveTo(x-6, y-4)
	head.LineTo(x, y)
	head.LineTo(x-6, y+4)
	s.Path(head, chart.Style{Fill: chart.Muted})
}

// drawStates draws the node's body, with each state as the genes find it and as they leave it.
func (n Neuron) drawStates(s *chart.SVG, l neuronLayout) {
	left, top := l.states.X, l.states.Y
	s.Text(left+statesWidth/2, top+7, "before → genes → after", chart.Style{Size: 11, Anchor: "middle"})
	s.Rect(left, top+neuronHeading, statesWidth, stateRow*float64(len(n.Cycle.After))+8, 10,
		chart.Style{Fill: chart.Wash, Stroke: chart.Ink, Width: 1.5})
	for state, value := range n.Cycle.After {
		y := l.stateY(state)
		if state == n.Memory {
			s.Rect(left+3, y-stateRow/2, statesWidth-6, stateRow, 7, chart.Style{Fill: chart.Green, Opacity: 0.18})
		}
		s.Text(left+6, y, inside.StateName(state), chart.Style{Fill: chart.Ink, Size: 13})
		writeNumber(s, left+76, y, n.number(n.Cycle.Before, state), numberStyle)
		s.Text(left+84, y, "→", chart.Style{Anchor: "middle", Size: 11})
		writeNumber(s, left+statesWidth-6, y, display.Brief(float64(value)), totalStyle)
	}
}

// writeNumber writes a number. A long one, such as −1,000,000, is smaller, so that it stays in its column.
func writeNumber(s *chart.SVG, x, y float64, number string, style chart.Style) {
	const letters = 7 // that fit at the usual size
	if length := len([]rune(number)); length > letters {
		style.Size = 12.5 * letters / float64(length)
		style.Bold = false
	}
	s.Text(x, y, number, style)
}

// drawSigmoid draws the curve, with a dot where the input-output state meets it.
func (n Neuron) drawSigmoid(s *chart.SVG, l neuronLayout) {
	const reach, margin = 5.0, 6 // The curve runs from −reach to reach.
	left, top := l.sigmoid.X, l.sigmoid.Y+neuronHeading
	middle := left + sigmoidWidth/2
	s.Line(l.states.X+statesWidth, l.stateY(0), left, l.stateY(0), wireStyle)
	drawArrowhead(s, left, l.stateY(0))
	s.Text(middle, l.sigmoid.Y+7, n.sigmoidName(), chart.Style{Size: 11, Anchor: "middle"})
	s.Rect(left, top, sigmoidWidth, sigmoidHeight, 6, chart.Style{Stroke: chart.Muted})
	s.Line(middle, top, middle, top+sigmoidHeight, chart.Style{Stroke: chart.Rule})

	// The logistic function has the shape of tanh, at twice the width.
	steepness := 0.5
	if n.Tanh {
		steepness = 1
	}
	at := func(state float64) (x, y float64) {
		x = middle + (sigmoidWidth/2-margin)*clamp(state/reach, -1, 1)
		y = top + sigmoidHeight/2 - (sigmoidHeight/2-margin)*math.Tanh(steepness*state)
		return x, y
	}
	var curve chart.Path
	for state := -reach; state <= reach; state += 0.25 {
		curve.LineTo(at(state))
	}
	s.Path(curve, chart.Style{Stroke: chart.Muted, Width: 1.5})
	if !n.Idle {
		x, y := at(float64(n.Cycle.After[0]))
		s.Circle(x, y, 4, chart.Style{Fill: signColour(n.Cycle.Output < 0)})
	}
	s.Text(middle, top+sigmoidHeight+11, "output", chart.Style{Size: 11, Anchor: "middle"})
	s.Text(middle, top+sigmoidHeight+27, n.output(), chart.Style{Fill: chart.Ink, Anchor: "middle", Bold: true, Size: 13})
}

// title gives the whole calculation in words.
func (n Neuron) title() string {
	if n.Idle {
		return "Inside " + n.Name + ", which is waiting for an input."
	}
	var terms, states []string
	for i, name := range n.Sources {
		terms = append(terms, name+" "+n.number(n.Cycle.Sources, i)+" × "+n.number(n.Weights, i))
	}
	for state := range n.Cycle.After {
		states = append(states,
			inside.StateName(state)+" from "+n.number(n.Cycle.Before, state)+" to "+n.number(n.Cycle.After, state))
	}
	return "Inside " + n.Name + ". Its weighted inputs are " + strings.Join(terms, ", ") +
		". Their sum less 1 is " + n.number(n.Cycle.Before, 0) + ". The genes take " + strings.Join(states, ", ") +
		". The " + n.sigmoidName() + " of s₀ is its output, " + n.output() + "."
}
