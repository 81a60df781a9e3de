// Package demo lets the command line check a lesson's demo by the page's own rules.
package demo

import (
	"engram/engine"
	"engram/engine/tasks/world"
	"engram/site"
	"engram/wasm/internal/app"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/parts"
	"engram/wasm/internal/screen/lessons"
)

// Check refuses the keys of a demo that the page would refuse, or could not play.
func Check(keys string) error {
	_, options, err := engine.SplitLink(keys)
	if err != nil {
		return err
	}
	if err := app.CheckOptions(options, parts.Screens, parts.Panels); err != nil {
		return err
	}
	if err := lessons.CheckDemo(keys); err != nil || options["screen"] != "" {
		return err
	}
	return checkScene(keys)
}

// checkScene plays the model that a task's demo opens on, which the page leaves to a worker.
func checkScene(keys string) error {
	link, err := engine.ParseLink(keys)
	if err != nil || link.Spec.NeedsData() {
		return err
	}
	var model *engine.Model
	switch {
	case link.Model != nil:
		model, err = engine.Load(link.Spec, link.Model)
	case link.Page["example"] == "paper":
		model, err = printedFor(link.Spec)
	case link.Spec.Task().Family == world.Family:
		_, err = engine.ReplayUntrained(link.Spec, link.Scene) // This compiles the world's text.
	default:
		model = exampleFor(link.Spec)
	}
	if err != nil || model == nil {
		return err
	}
	_, err = model.Replay(link.Scene)
	return err
}

// printedFor returns the genome that the paper prints for a spec's task.
func printedFor(spec engine.Spec) (*engine.Model, error) {
	genomes, err := site.PrintedGenomes()
	if err != nil {
		return nil, err
	}
	printed, err := lab.PrintedFor(spec.Get("task"), genomes)
	if err != nil {
		return nil, err
	}
	return engine.Load(printed.Spec, printed.Model)
}

// exampleFor returns a task's trained example in the world of a spec. It is nil if none fits that world.
func exampleFor(spec engine.Spec) *engine.Model {
	example, found := site.Example(spec)
	if !found {
		return nil
	}
	shown, err := lab.NewModel(example.Spec, example.Model, lab.Example).In(spec, "")
	if err != nil {
		return nil
	}
	model, _ := engine.Load(shown.Spec, shown.Model)
	return model
}
