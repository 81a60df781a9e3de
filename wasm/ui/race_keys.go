package ui

import "engram/wasm/internal/race"

// RaceKeys is the typed keys of one row of a race, or with −1 those of its task.
type RaceKeys struct {
	part
	Race *race.Race
	Row  int
}

func (c *RaceKeys) fields() *race.Fields {
	if c.Row < 0 {
		return &c.Race.Form.Shared
	}
	return &c.Race.Form.Rows[c.Row]
}

func (c *RaceKeys) owner() string {
	if c.Row < 0 {
		return "all rows"
	}
	return "row " + ordinal(c.Row)
}

func (c *RaceKeys) set(text string) { c.editRace(c.Race, func(*race.Form) { c.fields().More = text }) }

// add types a key for the visitor, with its default.
func (c *RaceKeys) add(key string) {
	for _, p := range c.Race.Form.Params(c.Row) {
		if p.Key == key {
			c.editRace(c.Race, func(*race.Form) { c.fields().Append(key, p.Default) })
		}
	}
}
