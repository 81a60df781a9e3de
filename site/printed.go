package site

import (
	"encoding/json"
	"fmt"

	"engram/engine"
)

// A PrintedGenome is a state-enhanced network that Montana, VanWyk and Brinn print and
// explain in their paper.
type PrintedGenome struct {
	Title string
	About string // how it works, in a sentence or two
	// Result holds a spec and a model only; its Rescore method adds the scores.
	Result engine.Result
}

// printed has each genome's rules as text, in the notation of docs/state-enhanced.md.
var printed = []struct{ task, title, about, rules string }{{
	"majority", "The paper's counter (Eq. 3)",
	"s₁ goes up for a 1 and down for a 0, and the answer is its sign.",
	"weights 2 \n s0 <- s1 \n s1 <- s1 + s0",
}, {
	"two-in-a-row", "The paper's switch (Eq. 4)",
	"Cubing pulls a small s₁ back to 0 and blows a large one up. Two 1s in a row push it past −1, and there it stays.",
	"weights 2.65 \n s0 <- 7.03 s0 - 8.09 s1 \n s1 <- -0.34 s0 + s1^3",
}, {
	"three-in-a-row", "The paper's slower switch (Eq. 5)",
	"It takes three 1s to set s₁ off. The weight is 2.14 here: with the printed 2.1 it misjudges some sequences.",
	"weights 2.14 \n s0 <- -4.45 s0 s1 - 5.87 \n s1 <- 0.89 s0 s1^3 - 0.47",
}}

// PrintedGenomes returns the paper's three genomes, one for each task on 0s and 1s.
func PrintedGenomes() ([]PrintedGenome, error) {
	genomes := make([]PrintedGenome, len(printed))
	for i, p := range printed {
		result, err := resultOfRules(p.task, p.rules)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.title, err)
		}
		genomes[i] = PrintedGenome{Title: p.title, About: p.about, Result: result}
	}
	return genomes, nil
}

// resultOfRules reads rules as a model for a task, with the shape that all three genomes have.
func resultOfRules(task, rules string) (engine.Result, error) {
	spec, err := engine.ParseKeys(map[string]string{"task": task, "hidden": "0", "states": "2"})
	if err != nil {
		return engine.Result{}, err
	}
	genome, err := engine.ParseRules(spec, rules)
	if err != nil {
		return engine.Result{}, err
	}
	model, err := json.Marshal(genome)
	return engine.Result{Spec: spec, Model: model}, err
}
