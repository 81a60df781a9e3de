package ui

import (
	"engram/wasm/internal/lab"
	"engram/wasm/playback"
)

// Playhead is the controls of the replay.
type Playhead struct{ part }

var speeds = []float64{lab.SlowMotion, 0.1, 0.25, 0.5, 1, 2, 4, 16}

// mostListed bounds the menu of cases. The cart's 625 have a map instead.
const mostListed = 40

// listed reports whether a menu offers a case. Of many sequences it offers the
// first few, and those that were held out.
func listed(r *playback.Replay, i int) bool {
	return len(r.Cases) <= mostListed || i == 0 || r.Tape != nil && (i < mostListed/2 || i >= r.Training)
}

func (c *Playhead) cases() []menuItem {
	scene, names := c.Lab.Scene, c.Lab.Replay.Cases
	own := lab.IsOwn(scene)
	var choices []menuItem
	for i, name := range names {
		if listed(c.Lab.Replay, i) || i == scene.Case {
			choices = append(choices, menuItem{i, name, !own && i == scene.Case})
		}
	}
	if own {
		choices = append(choices, menuItem{-1, "Your own", true})
	}
	return choices
}
