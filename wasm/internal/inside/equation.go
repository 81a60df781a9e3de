package inside

import (
	"math"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/methods/senn"
	"engram/engine/task"
)

// Equation is the genes that write one state, at one moment in one node.
type Equation struct {
	Left  string // HTML, such as that of "s₁ ←"
	Terms []Term
	Value string // of the state afterwards
}

// Term is one gene of an equation.
type Term struct {
	HTML   string
	Active bool   // All the gene's conditions hold.
	Value  string // what an active gene contributes, where that is known, and otherwise ""
}

// Equations typesets a genome, with its active genes and its states in a node
// at a frame. adds tells that genes add to a state instead of replacing it.
func Equations(genome *engine.Genome, adds bool, inside *task.Inside, frame, node int) []Equation {
	active := uint32(inside.Active[frame*len(inside.Nodes)+node])
	return CycleEquations(genome, adds, senn.Cycle{Active: active, After: statesOf(inside, frame, node)})
}

// CycleEquations is [Equations] for one cycle of a node. If the cycle has the genes' terms, so do the equations.
func CycleEquations(genome *engine.Genome, adds bool, cycle senn.Cycle) []Equation {
	equations := make([]Equation, len(cycle.After))
	for state, value := range cycle.After {
		equations[state] = Equation{Left: assignment(state, adds), Value: display.Brief(float64(value))}
	}
	for i, gene := range genome.Genes {
		e := &equations[gene.State]
		follows := adds || len(e.Terms) > 0
		t := Term{HTML: term(gene, follows), Active: cycle.Active>>i&1 == 1}
		if t.Active && i < len(cycle.Terms) {
			t.Value = display.Brief(float64(cycle.Terms[i]))
		}
		e.Terms = append(e.Terms, t)
	}
	return equations
}

// statesOf returns a node's states at a frame.
func statesOf(inside *task.Inside, frame, node int) []float32 {
	return inside.Values[(frame*len(inside.Nodes)+node)*inside.States:][:inside.States]
}

// Rule typesets one gene as HTML. It is made of numbers alone, so it is safe to show.
func Rule(gene senn.Gene, adds bool) string {
	return assignment(int(gene.State), adds) + " " + term(gene, adds)
}

func assignment(state int, adds bool) string {
	text := power(state, 1) + " ←"
	if adds {
		text += " " + power(state, 1)
	}
	return text
}

// monomial typesets a gene's coefficient, without its sign, and its powers of states.
// Negative powers go below a fraction's bar.
func monomial(gene senn.Gene) string {
	var above, below []string
	for state, exponent := range gene.Exponents {
		if exponent > 0 {
			above = append(above, power(state, int(exponent)))
		} else if exponent < 0 {
			below = append(below, power(state, int(-exponent)))
		}
	}
	if size := math.Abs(float64(gene.Coefficient)); size != 1 || above == nil {
		above = append([]string{display.Brief(size)}, above...)
	}
	const thin = "\u202f" // a narrow space that does not break
	text := strings.Join(above, thin)
	if len(below) == 1 {
		text += thin + "/" + thin + below[0]
	} else if len(below) > 1 {
		text += thin + "/" + thin + "(" + strings.Join(below, thin) + ")"
	}
	return text
}

// term typesets a gene with its conditions. A term that follows another always has a sign.
func term(gene senn.Gene, follows bool) string {
	text := monomial(gene)
	switch {
	case follows && gene.Coefficient < 0:
		text = "−\u00a0" + text
	case follows:
		text = "+\u00a0" + text
	case gene.Coefficient < 0:
		text = "−" + text
	}
	word := "if"
	if gene.Role != senn.AnyRole {
		text += ` <span class="when">if role ` + gene.Role.String() + "</span>"
		word = "and"
	}
	for _, c := range gene.When[:gene.Conditions] {
		text += ` <span class="when">` + word + " " + condition(c) + "</span>"
		word = "and"
	}
	return text
}

func condition(c senn.Condition) string {
	state := power(int(c.State), 1)
	low, high := display.Brief(float64(c.Min)), display.Brief(float64(c.Max))
	switch {
	case c.Min == -senn.Open:
		return state + " &lt; " + high
	case c.Max == senn.Open:
		return state + " &gt; " + low
	default:
		return low + " &lt; " + state + " &lt; " + high
	}
}

func power(state, exponent int) string {
	text := "<var>s</var><sub>" + strconv.Itoa(state) + "</sub>"
	if exponent != 1 {
		text += "<sup>" + strconv.Itoa(exponent) + "</sup>"
	}
	return text
}

// StateName writes a state's name as plain text.
func StateName(state int) string { return "s" + string('₀'+rune(state)) }
