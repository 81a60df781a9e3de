package ui

import (
	"slices"
	"strconv"
	"strings"

	"engram/engine/display"
)

const corridorKey = "corridor"

// corridorStops are the lengths on the slider.
var corridorStops = []int{3, 5, 10, 15, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000}

// Corridor stretches a signal maze under the mouse on show.
type Corridor struct{ part }

// longest returns the longest corridor of the settings.
func (c *Corridor) longest() (longest int) {
	for text := range strings.SplitSeq(c.Lab.Spec.Get(corridorKey), ",") {
		length, _ := strconv.Atoi(text)
		longest = max(longest, length)
	}
	return longest
}

func (c *Corridor) stop() int {
	stop, _ := slices.BinarySearch(corridorStops, c.longest())
	return stop
}

func (c *Corridor) stretch(stop int) { c.Lab.Set(corridorKey, strconv.Itoa(corridorStops[stop])) }

func (c *Corridor) length() string { return display.Count(c.longest()) }

// usual returns the lengths that the task trains on by default.
func (c *Corridor) usual() string { return c.param(corridorKey).Default }

func (c *Corridor) stretched() bool { return c.Lab.Spec.Get(corridorKey) != c.usual() }
