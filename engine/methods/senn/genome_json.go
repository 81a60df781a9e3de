package senn

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
)

// The saved form of a genome. Pointers tell a missing field from a zero.
type (
	savedGenome struct {
		Weights []float32   `json:"weights"`
		Genes   []savedGene `json:"genes"`
	}
	savedGene struct {
		When        []savedCondition `json:"when,omitempty"`
		State       *int             `json:"state"`
		Coefficient *float32         `json:"coefficient"`
		Exponents   []int            `json:"exponents"`
	}
	savedCondition struct {
		State *int     `json:"state"`
		Min   *float32 `json:"min"`
		Max   *float32 `json:"max"`
	}
)

// MarshalJSON writes the genome as a result's model.
func (g *Genome) MarshalJSON() ([]byte, error) {
	saved := savedGenome{Weights: g.Weights, Genes: make([]savedGene, len(g.Genes))}
	for i, gene := range g.Genes {
		s := savedGene{State: new(int(gene.State)), Coefficient: &gene.Coefficient}
		for _, exponent := range gene.Exponents[:g.States] {
			s.Exponents = append(s.Exponents, int(exponent))
		}
		for _, c := range gene.conditions() {
			s.When = append(s.When, savedCondition{new(int(c.State)), &c.Min, &c.Max})
		}
		saved.Genes[i] = s
	}
	return json.Marshal(saved)
}

// ParseGenome reads a saved genome, which anyone may have written, and checks
// that it fits a shape. Its errors are worded for that person.
func ParseGenome(text []byte, shape Shape) (*Genome, error) {
	g, err := parseGenome(text, shape.States)
	if err == nil && len(g.Weights) != shape.Weights() {
		return nil, fmt.Errorf("has %d weights, and with hidden=%d this task needs %d", len(g.Weights), shape.Hidden, shape.Weights())
	}
	return g, err
}

// ParseAnyGenome is [ParseGenome] without a shape: the first gene tells the
// number of states.
func ParseAnyGenome(text []byte) (*Genome, error) {
	var saved savedGenome
	if json.Unmarshal(text, &saved) != nil || len(saved.Genes) == 0 {
		return parseGenome(text, 1)
	}
	return parseGenome(text, min(max(len(saved.Genes[0].Exponents), 1), MaxStates))
}

// parseGenome checks all but the number of weights, which depends on the task.
func parseGenome(text []byte, states int) (*Genome, error) {
	var saved savedGenome
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&saved)
	wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case mistyped && wrong.Field != "":
		return nil, fmt.Errorf("%q cannot hold a JSON %.40s", wrong.Field, wrong.Value)
	case mistyped || !json.Valid(text):
		return nil, errors.New(`must be one JSON object with "weights" and "genes"`)
	case err != nil:
		return nil, fmt.Errorf("is not a state-enhanced network: %.60s", strings.TrimPrefix(err.Error(), "json: "))
	case len(saved.Genes) > MaxGenes:
		return nil, fmt.Errorf("has %d genes, above the limit of %d", len(saved.Genes), MaxGenes)
	}
	for i, weight := range saved.Weights {
		if abs(weight) > Limit {
			return nil, fmt.Errorf("weight %d is %g, beyond the limit of ±%g", i+1, weight, Limit)
		}
	}
	g := &Genome{Weights: saved.Weights, Genes: make([]Gene, len(saved.Genes)), States: states}
	for i, s := range saved.Genes {
		if g.Genes[i], err = s.gene(states); err != nil {
			return nil, fmt.Errorf("gene %d: %w", i+1, err)
		}
	}
	return g, nil
}

func (s savedGene) gene(states int) (gene Gene, err error) {
	switch {
	case s.Coefficient == nil:
		return gene, errors.New(`"coefficient" is missing`)
	case abs(*s.Coefficient) > Limit:
		return gene, fmt.Errorf("the coefficient %g is beyond the limit of ±%g", *s.Coefficient, Limit)
	case len(s.Exponents) != states:
		return gene, fmt.Errorf("has %d exponents, and states=%d needs one for each state", len(s.Exponents), states)
	case len(s.When) > MaxConditions:
		return gene, fmt.Errorf("has %d conditions, above the limit of %d", len(s.When), MaxConditions)
	}
	gene.Coefficient = *s.Coefficient
	if gene.State, err = stateIndex(s.State, states); err != nil {
		return gene, err
	}
	for i, exponent := range s.Exponents {
		if exponent < -MaxExponent || exponent > MaxExponent {
			return gene, fmt.Errorf("the exponent %d is beyond the limit of ±%d", exponent, MaxExponent)
		}
		gene.Exponents[i] = int8(exponent)
	}
	for i, saved := range s.When {
		c, err := saved.condition(states)
		if err != nil {
			return gene, fmt.Errorf("condition %d: %w", i+1, err)
		}
		gene.require(c)
	}
	return gene, nil
}

func (s savedCondition) condition(states int) (c Condition, err error) {
	if s.Min == nil || s.Max == nil || abs(*s.Min) > Open || abs(*s.Max) > Open {
		return c, fmt.Errorf(`needs "min" and "max" within ±%g, which stands for no bound`, Open)
	}
	c.Min, c.Max = *s.Min, *s.Max
	c.State, err = stateIndex(s.State, states)
	return c, err
}

func stateIndex(state *int, states int) (uint8, error) {
	if state == nil {
		return 0, errors.New(`"state" is missing`)
	}
	if *state < 0 || *state >= states {
		return 0, fmt.Errorf("there is no state %d; with states=%d they run from 0 to %d", *state, states, states-1)
	}
	return uint8(*state), nil
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }
