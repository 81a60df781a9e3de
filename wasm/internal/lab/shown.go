package lab

import (
	"maps"

	"engram/engine"
	"engram/engine/param"
	"engram/engine/tasks/cart"
	"engram/site"
	"engram/wasm/call"
)

// Origin is where a model came from. The page always says.
type Origin int

// The origins.
const (
	Example Origin = iota // trained beforehand
	Live                  // the best so far of the search under way
	Earlier               // an earlier champion of this search
	Trained               // the outcome of this search
	Linked
	Saved
	Edited
	Printed // in a paper
)

// Shown is the model on show. Each change of the model or its world makes a new
// one, so a pointer to it can key what is worked out from it.
type Shown struct {
	call.Subject
	Origin Origin
	// Result has the model's scores. It is nil while they are worked out, and
	// for a live champion.
	Result *engine.Result
	// Run is the result of the search that made the model, if that is known.
	Run     *engine.Result
	At      int    // the evaluations after which a champion arose
	Moved   bool   // its world is not the one that it was trained in
	Claimed string // the digest that its sender got, or ""
}

// Show puts a model on show, in the same scene and at the same position, and
// has it scored.
func (l *Lab) Show(shown Shown) {
	l.Shown = &shown
	l.restage(true)
	if shown.Result == nil && shown.Origin != Live {
		l.score()
	}
}

// ShowPrinted is Show for a genome that the paper prints.
func (l *Lab) ShowPrinted(genome site.PrintedGenome) {
	l.Show(Shown{Subject: call.Subject{Spec: genome.Result.Spec, Model: genome.Result.Model}, Origin: Printed})
}

func (l *Lab) showResult(result engine.Result, origin Origin) {
	l.Shown = &Shown{Subject: call.Subject{Spec: result.Spec, Data: result.Data, Model: result.Model}, Origin: origin, Result: &result}
	if result.Stop != "" {
		l.Shown.Run = &result
	}
	l.touring = result.Scene == nil
	l.restage(false)
}

func (l *Lab) showExample() {
	if example, found := site.Example(l.Spec); found {
		l.showResult(example, Example)
		l.changeWorld()
	}
}

// Unlike lists the visitor's choices that the example on show was not made with.
func (l *Lab) Unlike() (keys []string) {
	if l.Shown == nil || l.Shown.Origin != Example {
		return nil
	}
	if l.Shown.Spec.Get("method") != l.Spec.Get("method") {
		return []string{"method"}
	}
	for _, p := range l.Spec.Params() {
		chosen := l.Spec.Get(p.Key) != p.Default || p.Key == "preset"
		if chosen && p.Key != "seed" && p.Kind != param.Text && l.Spec.Get(p.Key) != l.Shown.Spec.Get(p.Key) {
			keys = append(keys, p.Key)
		}
	}
	return keys
}

func (l *Lab) score() {
	shown := l.Shown
	call.Score.Ask(l.Workers, shown.Subject, func(result engine.Result, err error) {
		if shown == l.Shown && l.sound(err) {
			shown.Result = &result
		}
	})
}

// changeWorld gives the model on show the task keys of the settings.
func (l *Lab) changeWorld() {
	if l.Shown == nil {
		return
	}
	changes := map[string]string{}
	for _, p := range l.Spec.Params() {
		if value := l.Spec.Get(p.Key); p.World && value != l.Shown.Spec.Get(p.Key) {
			changes[p.Key] = value
		}
	}
	spec, err := l.Shown.Spec.With(changes)
	if len(changes) == 0 || err != nil || spec.NeedsData() && l.Shown.Data == "" {
		return // the model stays in a world that its own keys allow
	}
	moved := *l.Shown
	moved.Spec, moved.Result, moved.Claimed = spec, nil, ""
	moved.Moved = moved.Run == nil || !maps.Equal(spec.Keys(), moved.Run.Spec.Keys())
	if l.Spec.Task().Family != cart.Family {
		l.Scene.Case, l.Scene.Hand = 0, nil // the cases may be others now
	}
	l.Shown = &moved
	l.restage(false)
	l.score()
}
