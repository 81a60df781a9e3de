package bench

import (
	"engram/wasm/internal/activity"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/settings"
)

// Controls start and steer the search. A button that has nothing to do is marked with
// aria-disabled, since a disabled one would lose the keyboard's focus.
type Controls struct{ *Bench }

func (c *Controls) paused() bool { return c.Lab.State() == activity.Paused }

func (c *Controls) togglePause() {
	if c.paused() {
		c.Lab.Resume()
	} else {
		c.Lab.Pause()
	}
}

// showsBirths reports whether a step is one birth.
func (c *Controls) showsBirths() bool { return c.HasTab(panel.BirthsTab) }

func (c *Controls) step() {
	switch {
	case !c.Lab.Busy():
	case c.showsBirths():
		c.Tab = panel.BirthsTab
		c.Lab.StepBirth()
	default:
		c.Lab.Step()
	}
}

func (c *Controls) reseed() { c.Lab.Set("seed", RandomSeed(c.MostSeed)) }

func (c *Controls) seedFault() string { return c.Lab.Settings().FaultText("seed") }

func (c *Controls) ancestorLocked() bool { return c.Lab.Locked(settings.Ancestor) }

// done returns the share of the search that is done.
func (c *Controls) done() float64 {
	if !c.Lab.Busy() {
		return 0
	}
	return c.Lab.Search().Progress.Done
}
