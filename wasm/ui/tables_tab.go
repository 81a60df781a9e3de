package ui

import (
	"time"

	"engram/wasm/internal/figure"
)

// The pace of a walk that plays by itself.
const (
	phaseTime   = 7 * time.Second
	slowestStep = 700 * time.Millisecond
	fastestStep = 70 * time.Millisecond
)

var phases = []string{"Fill", "Add up", "Backtrack", "Weigh"}

// TablesTab walks from empty tables to the ensemble, or shows a search filling them.
type TablesTab struct {
	part
	walk  figure.Walk
	left  int // steps before the last, so that the walk opens at its end
	timer *time.Timer
}

// Compute implements Vugu's life cycle.
func (c *TablesTab) Compute() {
	c.Lab.FollowEnsemble()
	if draft := c.Lab.Draft(); draft != nil {
		c.walk = figure.Drafting(c.Lab.Searched.Spec, draft)
	} else if c.walk = (figure.Walk{Selection: c.Lab.Ensemble.Selection}); c.walk.Selection != nil {
		c.seek(c.walk.Last() - c.left)
	}
}

func (c *TablesTab) drafting() bool { return c.Lab.Draft() != nil }

func (c *TablesTab) key() any {
	if c.drafting() {
		return c.Lab.Progress.Snapshot.Draft
	}
	return c.walk
}

func (c *TablesTab) words() string {
	if c.drafting() {
		return c.Lab.Progress.Snapshot.Stage + ". " + c.walk.Words()
	}
	return c.walk.Words()
}

func (c *TablesTab) seek(step int) {
	c.walk.Step = min(max(step, 0), c.walk.Last())
	c.left = c.walk.Last() - c.walk.Step
}

// jump stops any playing, at a step.
func (c *TablesTab) jump(step int) {
	c.timer = nil
	c.seek(step)
}

func (c *TablesTab) point(pointer Pointer) {
	if pointer.Phase == "up" && c.walk.Selection != nil && !c.drafting() {
		c.jump(c.walk.StepAt(pointer.Size[0], pointer.X))
	}
}

func (c *TablesTab) toggle() {
	if c.timer != nil {
		c.timer = nil
		return
	}
	if c.left == 0 {
		c.seek(0)
	}
	c.playOn(min(max(phaseTime/time.Duration(len(c.walk.Tables)), fastestStep), slowestStep))
}

func (c *TablesTab) playOn(pause time.Duration) {
	var timer *time.Timer
	timer = time.AfterFunc(pause, func() {
		c.Do(func() {
			if c.timer != timer {
				return
			}
			if c.timer, c.left = nil, max(c.left-1, 0); c.left > 0 && c.Tab == "tables" {
				c.playOn(pause)
			}
		})
	})
	c.timer = timer
}
