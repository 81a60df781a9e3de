package senn

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"engram/engine/display"
	"engram/engine/input"
)

const maxRulesBytes = 64 << 10

// ParseRules reads a genome as a person types it, and checks that it fits a shape.
//
//	line      = "weights" {number} | state ("<-" | "=") term {("+" | "-") term} ["if" condition {"and" condition}]
//	term      = [number] {["*" | "/"] state ["^" number]}
//	condition = [number compare] state [compare number]
//
// Each term is one gene, and has all the line's conditions. # starts a comment.
func ParseRules(text string, shape Shape) (*Genome, error) {
	if len(text) > maxRulesBytes {
		return nil, input.Errorf("the rules are longer than the limit of %d KB", maxRulesBytes>>10)
	}
	genome, weightsLine := &Genome{States: shape.States}, 0
	for i, line := range strings.Split(plainNotation().Replace(strings.ToLower(text)), "\n") {
		line, _, _ = strings.Cut(line, "#")
		p := &ruleParser{rest: line, genome: genome}
		switch {
		case p.done():
		case p.take("weights", "weight"):
			p.weights()
			weightsLine = i + 1
		default:
			p.rule()
		}
		if p.err != nil {
			return nil, input.Errorf("line %d: %v", i+1, p.err)
		}
	}
	switch want := shape.Weights(); {
	case weightsLine == 0:
		return nil, input.Errorf(`a line such as "weights 2 -0.5" is missing; this network needs %d`, want)
	case len(genome.Weights) != want:
		return nil, input.Errorf("line %d: there are %d weights, and with hidden=%d this task needs %d", weightsLine, len(genome.Weights), shape.Hidden, want)
	}
	return genome, nil
}

// plainNotation turns what people paste from a typeset page into ASCII. A
// superscript becomes a ^ and its digit.
func plainNotation() *strings.Replacer {
	pairs := []string{
		"\r\n", "\n", "\r", "\n", "\ufeff", "", "←", "<-", "−", "-", "–", "-", "**", "^", "×", "*", "·", "*", "÷", "/",
		"≤", "<=", "≥", ">=", "s_", "s",
	}
	for digit, raised := range []rune("⁰¹²³⁴⁵⁶⁷⁸⁹") {
		plain := strconv.Itoa(digit)
		pairs = append(pairs, string('₀'+rune(digit)), plain, "⁻"+string(raised), "^-"+plain, string(raised), "^"+plain)
	}
	return strings.NewReplacer(pairs...)
}

// A ruleParser reads one line into a genome. After its first error it finds
// nothing more to read.
type ruleParser struct {
	rest   string
	genome *Genome
	err    error
}

func (p *ruleParser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
	p.rest = ""
}

func (p *ruleParser) expected(what string) {
	if p.done() {
		p.fail("expected %s at the end of the line", what)
	}
	p.fail("expected %s at %s", what, input.Quote(strings.TrimSpace(p.rest)))
}

// done skips spaces, and reports whether that ends the line.
func (p *ruleParser) done() bool {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	return p.rest == ""
}

// sees reports whether one of some characters comes next.
func (p *ruleParser) sees(characters string) bool {
	return !p.done() && strings.IndexByte(characters, p.rest[0]) >= 0
}

// take reads the first of some words that comes next, if any does.
func (p *ruleParser) take(words ...string) bool {
	return !p.done() && slices.ContainsFunc(words, func(word string) (found bool) {
		p.rest, found = strings.CutPrefix(p.rest, word)
		return found
	})
}

const digits = "0123456789"

// span reads a run of some characters.
func (p *ruleParser) span(characters string) string {
	before := p.rest
	p.rest = strings.TrimLeft(p.rest, characters)
	return before[:len(before)-len(p.rest)]
}

func (p *ruleParser) sign() float32 {
	sign := float32(1)
	for p.sees("+-") {
		if !p.take("+") && p.take("-") {
			sign = -sign
		}
	}
	return sign
}

func (p *ruleParser) number(limit float32) float32 {
	sign := p.sign()
	if !p.sees(digits + ".") {
		p.expected("a number")
	}
	text := p.span(digits + ".")
	if strings.HasPrefix(p.rest, "e") {
		text += p.span("e") + p.span("+-") + p.span(digits)
	}
	x, err := strconv.ParseFloat(text, 32)
	if errors.Is(err, strconv.ErrSyntax) {
		p.fail("%s is not a number", input.Quote(text))
	} else if float32(x) > limit {
		p.fail("%s is beyond the limit of ±%s", input.Quote(text), display.Count(int(limit)))
	}
	return sign * float32(x)
}

func (p *ruleParser) state() uint8 {
	before := p.rest
	if !p.take("s") || !p.sees(digits) {
		p.rest = before
		p.expected("a state, such as s0,")
		return 0
	}
	text := p.span(digits)
	state, err := strconv.Atoi(text)
	if states := p.genome.States; err != nil || state >= states {
		p.fail("there is no s%.10s; with states=%d they run from s0 to s%d", text, states, states-1)
		return 0
	}
	return uint8(state)
}

func (p *ruleParser) weights() {
	p.take(":", "=", "<-")
	for p.take("["); !p.done(); p.take(",", ";", "]") {
		p.genome.Weights = append(p.genome.Weights, p.number(Limit))
	}
}

func (p *ruleParser) rule() {
	state, first := p.state(), len(p.genome.Genes)
	if !p.take("<-", ":=", "=") {
		p.expected("<-")
	}
	for more := true; more; more = p.sees("+-") {
		if len(p.genome.Genes) == MaxGenes {
			p.fail("more than the limit of %d genes", MaxGenes)
		}
		p.genome.add(p.term(state))
	}
	for more := p.take("if", "when"); more; more = p.take("and", "&&", "&", ",") {
		condition := p.condition()
		for i := range p.genome.Genes[first:] {
			gene := &p.genome.Genes[first+i]
			if gene.Conditions == MaxConditions {
				p.fail("more than the limit of %d conditions", MaxConditions)
			}
			gene.require(condition)
		}
	}
	if p.take(";"); !p.done() {
		p.fail(`cannot read %s; a rule looks like "s1 <- 0.5 s0 s1^2 if s1 > 0"`, input.Quote(strings.TrimSpace(p.rest)))
	}
}

func (p *ruleParser) term(state uint8) Gene {
	gene := Gene{State: state, Coefficient: p.sign()}
	switch {
	case p.sees(digits + "."):
		gene.Coefficient *= p.number(Limit)
	case !p.sees("s"):
		p.expected("a number or a state")
	}
	for p.sees("s*/") {
		power := float32(1)
		if !p.take("*") && p.take("/") {
			power = -1
		}
		exponent := &gene.Exponents[p.state()]
		if p.take("^") {
			p.take("(")
			power *= p.number(MaxExponent)
			p.take(")")
		}
		sum := float32(*exponent) + power
		if p.err != nil || abs(sum) > MaxExponent || sum != float32(int(sum)) {
			p.fail("an exponent must be a whole number within ±%d", MaxExponent)
			break
		}
		*exponent = int8(sum)
	}
	return gene
}

func (p *ruleParser) condition() Condition {
	c := Condition{Min: -Open, Max: Open}
	var left *float32
	if !p.sees("s") {
		bound := p.number(Open)
		left = p.comparison(&c.Min, &c.Max)
		*left = bound
	}
	if c.State = p.state(); left == nil || p.sees("<>") {
		right := p.comparison(&c.Max, &c.Min)
		if right == left {
			p.fail("the two signs of a condition must point the same way, as in 0 < s1 < 2")
		}
		*right = p.number(Open)
	}
	return c
}

// comparison reads < or >, and returns the bound that it sets.
func (p *ruleParser) comparison(less, greater *float32) *float32 {
	switch {
	case p.take("<=", ">=", "="):
		p.fail("a condition can only use < and >")
	case p.take(">"):
		return greater
	case !p.take("<"):
		p.expected("< or >")
	}
	return less
}
