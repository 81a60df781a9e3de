package engine

import (
	"encoding/json"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/evolution"
)

// Genome is the model of a state-enhanced network: its weights, and its rules for
// updating states. A *Genome marshals as a result's model, and its Rules method
// writes it as text. See [senn.Genome] for its fields.
type Genome = senn.Genome

// ParseGenome reads the model of a state-enhanced network. [Load] checks that it
// fits a spec.
func ParseGenome(model json.RawMessage) (*Genome, error) {
	genome, err := senn.ParseAnyGenome(WithoutEncoding(model))
	if err != nil {
		return nil, input.KeyErrorf("model", "%v", err)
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
	problem, _, err := genomeProblem(spec, nil)
	if err != nil {
		return nil, err
	}
	return senn.ParseRules(text, evolution.ShapeOf(problem))
}

// EditRules returns a model with its weights and genes replaced by those of a text
// for [ParseRules]. It keeps the model's symbols and labels.
func EditRules(spec Spec, model json.RawMessage, text string) (json.RawMessage, error) {
	problem, _, err := genomeProblem(spec, model)
	if err != nil {
		return nil, err
	}
	genome, err := senn.ParseRules(text, evolution.ShapeOf(problem))
	if err != nil {
		return nil, err
	}
	return saveModel(problem, genome)
}

// Knockout is a model's training score without one of its genes.
type Knockout struct {
	Fitness float64 `json:"fitness"`
	Solved  bool    `json:"solved"`
}

// Knockouts scores a state-enhanced network without each of its genes in turn.
func Knockouts(spec Spec, model json.RawMessage) ([]Knockout, error) {
	problem, genome, err := loadGenome(spec, model)
	if err != nil {
		return nil, err
	}
	knockouts := make([]Knockout, len(genome.Genes))
	for i, score := range evolution.Knockouts(problem, genome) {
		knockouts[i] = Knockout{Fitness: score.Fitness, Solved: score.Solved}
	}
	return knockouts, nil
}

// Simplify returns a state-enhanced network without the genes and conditions
// that change none of its scores, the held-out test included.
func Simplify(spec Spec, model json.RawMessage) (json.RawMessage, error) {
	problem, genome, err := loadGenome(spec, model)
	if err != nil {
		return nil, err
	}
	return saveModel(problem, evolution.Simplify(problem, genome))
}

// genomeProblem is [Spec.problemFor] for a method whose models have genes.
func genomeProblem(spec Spec, model json.RawMessage) (method.Problem, json.RawMessage, error) {
	problem, network, err := spec.problemFor(model)
	if _, evolved := spec.method.(evolution.Method); err == nil && !evolved {
		err = input.KeyErrorf("method", "a model of %s has no genes", spec.Get("method"))
	}
	return problem, network, err
}

func loadGenome(spec Spec, model json.RawMessage) (method.Problem, *Genome, error) {
	problem, network, err := genomeProblem(spec, model)
	if err != nil {
		return problem, nil, err
	}
	genome, err := senn.ParseGenome(network, evolution.ShapeOf(problem))
	if err != nil {
		return problem, nil, input.KeyErrorf("model", "%v", err)
	}
	return problem, genome, nil
}
