package ui

import (
	"fmt"

	"engram/engine"
	"engram/engine/method"
	"engram/wasm/internal/lab"
)

// ResultPanel tells in words how good the model on show is.
type ResultPanel struct {
	part
	notes method.Notes
}

// Compute implements Vugu's life cycle.
func (c *ResultPanel) Compute() { c.notes = c.spec().Notes() }

// shown never returns nil.
func (c *ResultPanel) shown() *lab.Shown {
	if c.Lab.Shown == nil || c.Lab.Busy() && len(c.Lab.Champions) == 0 {
		return new(lab.Shown)
	}
	return c.Lab.Shown
}

func (c *ResultPanel) scores() *engine.Result { return c.shown().Result }

func (c *ResultPanel) spec() engine.Spec {
	if c.shown().Model == nil {
		return c.Lab.Spec
	}
	return c.shown().Spec
}

// runSpec returns the spec of the search that made the model, or else the settings.
func (c *ResultPanel) runSpec() engine.Spec {
	if run := c.shown().Run; run != nil {
		return run.Spec
	}
	return c.Lab.Spec
}

// command returns the line that runs that spec on the visitor's file, as it was read here.
func (c *ResultPanel) command() string { return c.runSpec().CommandWith(c.readOptions(c.runSpec())) }

func (c *ResultPanel) summary() string {
	switch {
	case c.scores() != nil:
		return c.scores().Summary
	case c.Lab.Busy() && len(c.Lab.Champions) > 0 && c.shown().Origin == lab.Live:
		return fmt.Sprintf("Searching. The best score so far is %s.", lab.Score(c.Lab.Progress.Fitness))
	case c.Lab.Busy() && len(c.Lab.Champions) == 0:
		return "Searching."
	case c.shown().Model != nil:
		return "Scoring…"
	default:
		return "Nothing is trained yet."
	}
}

// liveness keeps a screen reader quiet while the score changes many times a second.
func (c *ResultPanel) liveness() string {
	if c.Lab.Busy() {
		return "off"
	}
	return "polite"
}

func (c *ResultPanel) check() string {
	text, _ := c.shown().Check()
	if text == "" && c.Lab.Claimed != "" && c.Lab.Result == nil && !c.Lab.Busy() {
		return "This link names a run. Press Evolve to repeat it, and see whether you get its sender's result."
	}
	if text == "" && !c.Lab.Busy() {
		return c.Lab.Difference()
	}
	return text
}

func (c *ResultPanel) checkClass() string {
	if text, same := c.shown().Check(); text != "" && !same {
		return "callout warning"
	}
	return "callout"
}

func (c *ResultPanel) provenance() string {
	r := c.scores()
	if r == nil {
		return ""
	}
	maker := r.Spec.Get("method")
	if origin := c.shown().Origin; origin != lab.Edited && origin != lab.Printed {
		maker += " · " + r.Spec.Get("preset") + " · seed " + r.Spec.Get("seed")
	}
	return fmt.Sprintf("%s · score %s · digest %s", maker, lab.Score(r.Fitness), r.Digest)
}
