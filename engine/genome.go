package engine

import (
	"encoding/json"

	"engram/engine/input"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/evolution"
)

// ParseGenome reads the model of a state-enhanced network. [Load] checks that it
// fits a spec.
func ParseGenome(model json.RawMessage) (*Genome, error) {
	network, _, err := openModel(modelKey, model)
	if err != nil {
		return nil, err
	}
	genome, err := senn.ParseAnyGenome(network)
	if err != nil {
		return nil, input.KeyErrorf(modelKey, "%v", err)
	}
	return genome, nil
}

// ParseRules reads a genome for a spec from text such as Genome.Rules writes:
//
//	weights 2.65
//	s0 <- 7.03 s0 - 8.09 s1
//	s1 <- s1^3 if -1.4 < s1 < 0.8
//
// An error names the line and the cause.
func ParseRules(spec Spec, text string) (*Genome, error) {
	ready, err := prepareGenome(spec, nil)
	if err != nil {
		return nil, err
	}
	return senn.ParseRules(text, evolution.ShapeOf(ready.problem))
}

// EditRules returns a model with its weights and genes replaced by those of a text
// for [ParseRules]. It keeps the model's symbols and labels.
func EditRules(spec Spec, model json.RawMessage, text string) (json.RawMessage, error) {
	ready, err := prepareGenome(spec, model)
	if err != nil {
		return nil, err
	}
	genome, err := senn.ParseRules(text, evolution.ShapeOf(ready.problem))
	if err != nil {
		return nil, err
	}
	return ready.save(genome)
}

// Knockout is a model's training score without one of its genes.
type Knockout struct {
	Fitness float64 `json:"fitness"`
	Solved  bool    `json:"solved"`
}

// Knockouts scores a state-enhanced network without each of its genes in turn. The
// list is in the order of the genes.
func Knockouts(spec Spec, model json.RawMessage) ([]Knockout, error) {
	ready, genome, err := loadGenome(spec, model)
	if err != nil {
		return nil, err
	}
	knockouts := make([]Knockout, len(genome.Genes))
	for i, score := range evolution.Knockouts(ready.problem, genome) {
		knockouts[i] = Knockout{Fitness: score.Fitness, Solved: score.Solved}
	}
	return knockouts, nil
}

// Simplify returns a state-enhanced network without the genes and conditions
// that change none of its scores, the held-out test included.
func Simplify(spec Spec, model json.RawMessage) (json.RawMessage, error) {
	ready, genome, err := loadGenome(spec, model)
	if err != nil {
		return nil, err
	}
	return ready.save(evolution.Simplify(ready.problem, genome))
}

// prepareGenome is [Spec.prepare] for a method whose models have genes.
func prepareGenome(spec Spec, model json.RawMessage) (prepared, error) {
	ready, err := spec.prepare(model)
	if err != nil {
		return prepared{}, err
	}
	if _, hasGenes := spec.method.(evolution.Method); !hasGenes {
		return prepared{}, input.KeyErrorf("method", "a model of %s has no genes", spec.Get("method"))
	}
	return ready, nil
}

// loadGenome is like [Load], but returns the genome itself.
func loadGenome(spec Spec, model json.RawMessage) (prepared, *Genome, error) {
	ready, err := prepareGenome(spec, model)
	if err != nil {
		return prepared{}, nil, err
	}
	genome, err := senn.ParseGenome(ready.network, evolution.ShapeOf(ready.problem))
	if err != nil {
		return prepared{}, nil, input.KeyErrorf(modelKey, "%v", err)
	}
	return ready, genome, nil
}
