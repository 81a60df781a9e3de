package lessons

import "encoding/json"

// draft is what the part on show keeps over a reload.
type draft struct {
	Demo  string          `json:"demo"` // its keys, which tell whether the lesson is still the same
	At    place           `json:"at"`
	Locks string          `json:"locks"`
	Work  json.RawMessage `json:"work"`
}

// Draft implements [screen.Keeper].
func (c *Lessons) Draft() any {
	visited := c.visited[c.at]
	if visited == nil {
		return nil
	}
	work, _ := json.Marshal(visited.draft()) // One that fails is stored as null.
	return draft{Demo: c.part().Demo, At: c.at, Locks: visited.locks, Work: work}
}

// Restore implements [screen.Keeper].
func (c *Lessons) Restore(text json.RawMessage) {
	var saved draft
	if json.Unmarshal(text, &saved) != nil || !c.has(saved.At) || saved.Demo != c.partAt(saved.At).Demo {
		return
	}
	restored, err := newDemo(c.page, saved.Demo)
	if err == nil && restored.restore(saved.Work, locksOf(saved.Demo, saved.Locks)) {
		c.visited[saved.At] = &visitedPart{demo: restored, locks: saved.Locks}
	}
}
