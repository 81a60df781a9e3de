package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"engram/engine"
	"engram/engine/methods/senn"
)

// A recording holds every child that a search bred, and the engine's evaluation of each.
type recording struct {
	address string // where the server offers the packed genomes, end to end
	scores  []float64
	steps   []int
}

// record makes a run natively, and serves its children for a baseline to score.
func (b *bench) record(spec engine.Spec) recording {
	r := recording{address: fmt.Sprintf("/children/%s/%d", spec.Task().Name, time.Now().UnixNano())}
	var genomes []byte
	keepChild := func(progress engine.Progress) {
		if birth := progress.Birth; birth != nil {
			genomes = append(genomes, birth.ChildModel.(senn.Packed)...)
			r.scores = append(r.scores, birth.Child.Fitness)
			r.steps = append(r.steps, birth.Steps)
		}
	}
	options := engine.Options{Progress: keepChild, Births: func() bool { return true }}
	_, err := engine.Run(context.Background(), spec, options)
	b.check(err)
	b.routes.HandleFunc(r.address, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(genomes) })
	return r
}
