package ui

import (
	"engram/engine"
	"engram/wasm/internal/race"
)

// Compare is the screen on which settings race over many seeds.
type Compare struct {
	part
	race    *race.Race
	study   race.Study
	planned *engine.Spec // tells when the plan's rows have changed
}

// Compute implements Vugu's life cycle.
func (c *Compare) Compute() {
	if c.race = c.ownRace(); c.planned != &c.race.Plan.Rows[0] {
		c.planned, c.study = &c.race.Plan.Rows[0], c.race.Plan.Study()
	}
}

func (c *Compare) choose(link string) {
	if plan, err := race.ParseLink(link); err == nil {
		c.Lab.Dismiss()
		c.race.Open(plan)
		c.writeRaceAddress(false)
	}
}

func (c *Compare) question() string {
	if c.study.Question == "" {
		return c.race.Plan.Task().Summary
	}
	return c.study.Question
}
