package senn

import (
	"strconv"
	"strings"
)

// Rules writes a genome as text that [ParseRules] reads back exactly: a line of
// weights, then one gene a line.
func (g *Genome) Rules() string {
	lines := []string{"weights"}
	for _, weight := range g.Weights {
		lines[0] += " " + numberText(weight)
	}
	for _, gene := range g.Genes {
		lines = append(lines, gene.String())
	}
	return strings.Join(lines, "\n") + "\n"
}

// String writes the gene as a rule, such as "s0 <- -0.7 s0 / s1 if -1.4 < s1 < 0.8".
func (g Gene) String() string {
	var above, below string
	for state, exponent := range g.Exponents {
		factor := stateText(uint8(state))
		if size := max(exponent, -exponent); size > 1 {
			factor += "^" + strconv.Itoa(int(size))
		}
		if exponent > 0 {
			above += " " + factor
		} else if exponent < 0 {
			below += " / " + factor
		}
	}
	term := numberText(g.Coefficient) + above
	if above != "" && abs(g.Coefficient) == 1 {
		term = strings.Replace(term, "1 ", "", 1)
	}

	text, word := stateText(g.State)+" <- "+term+below, " if "
	for _, c := range g.conditions() {
		switch text += word; {
		case c.Min == -Open:
			text += stateText(c.State) + " < " + numberText(c.Max)
		case c.Max == Open:
			text += stateText(c.State) + " > " + numberText(c.Min)
		default:
			text += numberText(c.Min) + " < " + stateText(c.State) + " < " + numberText(c.Max)
		}
		word = " and "
	}
	return text
}

func stateText(state uint8) string { return "s" + strconv.Itoa(int(state)) }

func numberText(x float32) string { return strconv.FormatFloat(float64(x), 'g', -1, 32) }
