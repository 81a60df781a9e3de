// Package corridor is the slider that stretches a signal maze under the mouse on show.
package corridor

import (
	"slices"
	"strconv"
	"strings"

	"engram/wasm/internal/panel"
	"engram/wasm/internal/settings"
)

const key = "corridor"

// lengths are those on the slider, in squares.
var lengths = []int{3, 5, 10, 15, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000}

// Kind describes the panel.
var Kind = panel.Kind{
	Name: key, Label: "Stretch the corridor", Place: panel.Tool, Group: panel.Tools,
	Applies: func(env *panel.Env) bool { return env.Lab.Spec().Get(key) != "" },
	New:     func(env *panel.Env) panel.Panel { return &Corridor{env} },
}

// Corridor is the slider.
type Corridor struct{ *panel.Env }

// longest returns the longest corridor of the settings.
func (c *Corridor) longest() (longest int) {
	for text := range strings.SplitSeq(c.Lab.Spec().Get(key), ",") {
		length, _ := strconv.Atoi(text) // The spec has checked it.
		longest = max(longest, length)
	}
	return longest
}

func (c *Corridor) position() int {
	position, _ := slices.BinarySearch(lengths, c.longest())
	return position
}

func (c *Corridor) stretch(position int) { c.Lab.Set(key, strconv.Itoa(lengths[position])) }

// usual returns the lengths that the task trains on by default.
func (c *Corridor) usual() string {
	p, _ := settings.Param(c.Lab.Spec(), key)
	return p.Default
}

func (c *Corridor) mayRestore() bool { return !c.Lab.Locked(key) && c.Lab.Spec().Get(key) != c.usual() }
