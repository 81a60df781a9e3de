package lessons

import (
	"encoding/json"

	"engram/site"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/race"
	"engram/wasm/internal/screen/raceview"
)

// draft is what the part on show keeps over a reload.
type draft struct {
	Demo  string          `json:"demo"` // its keys, which tell whether the lesson is still the same
	At    place           `json:"at"`
	Locks string          `json:"locks"`
	Bench *bench.Draft    `json:"bench"`
	Race  json.RawMessage `json:"race"`
}

// Draft implements [screen.Keeper].
func (c *Lessons) Draft() any {
	switch d := c.demos[c.at]; {
	case d == nil:
		return nil
	case d.bench != nil:
		return draft{Demo: c.at.part().Demo, At: c.at, Locks: d.locks, Bench: new(d.bench.Draft())}
	default:
		return draft{Demo: c.at.part().Race, At: c.at, Locks: d.locks, Race: d.race.Race.Draft()}
	}
}

// Restore implements [screen.Keeper].
func (c *Lessons) Restore(text json.RawMessage) {
	var saved draft
	if json.Unmarshal(text, &saved) != nil || !saved.At.exists() {
		return
	}
	part := saved.At.part()
	if saved.Bench != nil && saved.Demo == part.Demo {
		if b := c.page.NewBench(); b.Restore(*saved.Bench) == nil {
			c.demos[saved.At] = &demo{bench: b, locks: saved.Locks}
		}
	}
	if plan, err := race.ParseLink(part.Race); err == nil && saved.Demo == part.Race {
		c.demos[saved.At] = &demo{race: raceview.New(c.page, plan), locks: saved.Locks}
		c.demos[saved.At].race.Race.Restore(saved.Race)
	}
}

func (at place) exists() bool {
	return at.Lesson >= 0 && at.Lesson < len(site.Lessons) && at.Part >= 0 && at.Part < len(site.Lessons[at.Lesson].Parts)
}
