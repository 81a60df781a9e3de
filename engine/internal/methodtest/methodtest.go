// Package methodtest helps to test methods through package engine. It has small tasks
// for which no method has a recipe, and it runs exported programs.
//
// docs/nk.md, docs/rivals.md and docs/state-enhanced.md quote figures that were measured
// on these tasks. If you change a task, measure them again.
package methodtest

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"engram/engine"
	"engram/engine/task"
)

// Catalogue has the built-in tasks and methods, and the tasks of this package.
var Catalogue = Metered(new(atomic.Int64))

// Metered returns a copy of [Catalogue] that measures what a method really uses. Each
// episode or score of this package's tasks adds its cost in evaluations to meter.
func Metered(meter *atomic.Int64) *engine.Catalogue {
	return engine.Builtin().
		WithTasks(recallTasks(meter)...).
		WithTasks(controlTasks(meter)...).
		WithTasks(echoTasks(meter)...).
		WithTasks(Sine(func(*task.Timeline) {}))
}

// Spec parses keys that are written as "task=recall seed=2". A later key overrides an earlier one.
func Spec(t testing.TB, catalogue *engine.Catalogue, keys, data string) engine.Spec {
	t.Helper()
	values := map[string]string{}
	for pair := range strings.FieldsSeq(keys) {
		key, value, _ := strings.Cut(pair, "=")
		values[key] = value
	}
	spec, err := catalogue.ParseSpec(values, data)
	if err != nil {
		t.Fatalf("%s: %v", keys, err)
	}
	return spec
}

// Run runs a spec, and ends the test if that fails.
func Run(t testing.TB, spec engine.Spec, options engine.Options) engine.Result {
	t.Helper()
	result, err := engine.Run(t.Context(), spec, options)
	if err != nil {
		t.Fatalf("%v: %v", spec.Keys(), err)
	}
	return result
}

// Train runs some keys of [Catalogue] on one thread.
func Train(t testing.TB, keys string) engine.Result {
	t.Helper()
	return Run(t, Spec(t, Catalogue, keys, ""), engine.Options{Threads: 1})
}

// Solves reports whether some keys of [Catalogue] solve their task. It ends the run soon
// after its first solution, since most of a whole run goes into improving on that.
func Solves(t testing.TB, keys string) bool {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	options := engine.Options{Threads: 1, Progress: func(progress engine.Progress) {
		if progress.Solved {
			interrupt()
		}
	}}
	result, err := engine.Run(ctx, Spec(t, Catalogue, keys, ""), options)
	if err != nil {
		t.Fatalf("%s: %v", keys, err)
	}
	return result.Solved
}

// Replay loads the model of a result, and plays it in a scene.
func Replay(t testing.TB, result engine.Result, scene task.Scene) *task.Replay {
	t.Helper()
	model, err := engine.Load(result.Spec, result.Model)
	if err != nil {
		t.Fatal(err)
	}
	replay, err := model.Replay(scene)
	if err != nil {
		t.Fatal(err)
	}
	return replay
}
