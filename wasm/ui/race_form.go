package ui

import (
	"fmt"
	"slices"

	"engram/engine"
	"engram/engine/task"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/race"
)

// RaceForm is the settings of a race.
type RaceForm struct {
	part
	Race *race.Race
	open bool
	busy bool // the race was under way at the last build
}

// Init implements Vugu's life cycle.
func (c *RaceForm) Init() { c.open = c.Race.State == lab.Ready && !c.Options.Embedded() }

// Compute implements Vugu's life cycle. The start of a race makes room for its charts.
func (c *RaceForm) Compute() {
	c.open, c.busy = c.open && (c.busy || !c.Race.Busy()), c.Race.Busy()
}

func (p *Page) editRace(r *race.Race, change func(*race.Form)) {
	p.Lab.Dismiss()
	r.Edit(change)
	p.writeRaceAddress(false)
}

func (c *RaceForm) edit(change func(*race.Form)) { c.editRace(c.Race, change) }

func (c *RaceForm) share(key, value string) {
	c.edit(func(f *race.Form) { f.Shared.Keys[key] = value })
}

func (c *RaceForm) setSeeds(count string) { c.edit(func(f *race.Form) { f.Seeds = count }) }

func (c *RaceForm) setFirst(seed string) { c.edit(func(f *race.Form) { f.First = seed }) }

func (c *RaceForm) setRow(row int, key, value string) {
	c.edit(func(f *race.Form) { f.SetRow(row, key, value) })
}

func (c *RaceForm) removeRow(row int) {
	c.edit(func(f *race.Form) { f.RemoveRow(row) })
}

// tasks lists the built-in tasks, and the visitor's own if it is open or racing.
func (c *RaceForm) tasks() []task.Info {
	return slices.DeleteFunc(engine.Builtin().Tasks(), func(task task.Info) bool {
		return task.Input != "" && task.Name != c.Race.Form.Shared.Keys["task"] && !c.labHasInput(task.Name)
	})
}

func (c *RaceForm) labHasInput(task string) bool {
	return c.Lab.HasTask() && c.Lab.Spec.Get("task") == task && c.Lab.Spec.Task().Input != "" && !c.Lab.NeedsData()
}

func (c *RaceForm) setTask(task string) {
	keys := map[string]string{"task": task}
	if c.labHasInput(task) {
		for _, p := range c.Lab.Spec.Params() {
			if value := c.Lab.Spec.Get(p.Key); (p.World || p.Key == lab.DataHashKey) && value != p.Default {
				keys[p.Key] = value
			}
		}
	}
	c.edit(func(f *race.Form) { f.SetTask(keys) })
}

func (c *RaceForm) gist() string {
	plan := c.Race.Plan
	text := fmt.Sprintf("%s · %d × %d runs", plan.Task().Title, len(plan.Rows), plan.Seeds)
	if physics := plan.Rows[0].Get("physics"); physics != "" {
		text += " · " + physics
	}
	return text
}
