// Package demo lets the command line check a lesson's demo by the page's own rules.
package demo

import (
	"engram/engine"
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
	model := exampleFor(link.Spec)
	if link.Model != nil {
		model, err = engine.Load(link.Spec, link.Model)
	}
	if err != nil || model == nil {
		return err
	}
	_, err = model.Replay(link.Scene)
	return err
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
