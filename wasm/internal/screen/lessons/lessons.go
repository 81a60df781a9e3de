// Package lessons is the screen with the list of lessons, or one part of a lesson beside its demo.
package lessons

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"engram/engine"
	"engram/lesson"
	"engram/site"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/share"
)

const name = "lessons"

// Kind describes the screen.
var Kind = screen.Kind{
	Name: name,
	New: func(page screen.Page) screen.Screen {
		return &Lessons{page: page, shelf: shelfOf(page.Device().Traits().OwnLesson), visited: map[place]*visitedPart{}}
	},
}

// shelfOf returns our lessons, after the teacher's own if its JSON is given.
func shelfOf(ownJSON string) []lesson.Lesson {
	var own lesson.Lesson
	if json.Unmarshal([]byte(ownJSON), &own) != nil || len(own.Parts) == 0 {
		return site.Lessons()
	}
	return append([]lesson.Lesson{own}, site.Lessons()...)
}

// Lessons is the screen.
type Lessons struct {
	page        screen.Page
	shelf       []lesson.Lesson
	options     screen.Options
	at          place
	visited     map[place]*visitedPart
	showsAnswer bool // that of the part on show is unfolded
}

// place is a part of a lesson, both from 0. The lesson is −1 on the list of them.
type place struct{ Lesson, Part int }

// visitedPart is the visitor's work on a part.
type visitedPart struct {
	demo
	locks string // the lock option that it was opened with
}

func (c *Lessons) placeOf(options screen.Options) (place, error) {
	wanted := options["lesson"]
	part, _ := strconv.Atoi(cmp.Or(options["part"], "1")) // The link's reader has checked it.
	at := place{slices.IndexFunc(c.shelf, func(l lesson.Lesson) bool { return l.Name == wanted }), part - 1}
	switch {
	case wanted != "" && at.Lesson < 0:
		return at, &engine.InputError{Key: "lesson", Message: "there is no lesson " + strconv.Quote(wanted)}
	case at.Lesson >= 0 && at.Part >= len(c.shelf[at.Lesson].Parts):
		parts := strconv.Itoa(len(c.shelf[at.Lesson].Parts))
		return at, &engine.InputError{Key: "part", Message: "this lesson has " + parts + " parts"}
	}
	return at, nil
}

func (c *Lessons) partAt(at place) lesson.Part { return c.shelf[at.Lesson].Parts[at.Part] }

// part returns the one on show.
func (c *Lessons) part() lesson.Part { return c.partAt(c.at) }

func (c *Lessons) has(at place) bool {
	return at.Lesson >= 0 && at.Lesson < len(c.shelf) && at.Part >= 0 && at.Part < len(c.shelf[at.Lesson].Parts)
}

// Open implements [screen.Screen]. A part starts from what its author made, unless the
// visitor comes back to it by a reload, Back or Forward.
func (c *Lessons) Open(visit screen.Visit) error {
	for key := range visit.Keys {
		return &engine.InputError{Key: key, Message: "does not apply to a lesson"}
	}
	at, err := c.placeOf(visit.Options)
	if err != nil {
		return err
	}
	if at.Lesson >= 0 && c.partAt(at).Demo != "" {
		if err := c.openPart(at, visit); err != nil {
			return err
		}
	}
	c.showsAnswer = false
	c.at = at
	c.options = visit.Options
	c.page.Enter(c, visit)
	c.autorunRace()
	return nil
}

// autorunRace starts a race whose author asked for that, unless it has been started. A lab does so by itself.
func (c *Lessons) autorunRace() {
	visited := c.visited[c.at]
	if visited == nil || authorsOptions(c.part().Demo)["autorun"] != "1" {
		return
	}
	if _, isRace := visited.demo.(raceDemo); isRace && visited.activity().State() == activity.Ready {
		visited.update()
		c.page.Autorun()
	}
}

// authorsOptions returns the options in the link of a demo that has been checked.
func authorsOptions(address string) screen.Options {
	_, options, _ := engine.SplitLink(address)
	return options
}

// locksOf returns the keys that a demo's author locks, and those of a visit's lock option.
func locksOf(address, visits string) []string {
	return screen.Options{"lock": authorsOptions(address)["lock"] + "," + visits}.List("lock")
}

func (c *Lessons) openPart(at place, visit screen.Visit) error {
	address := c.partAt(at).Demo
	visited := c.visited[at]
	resumes := visited != nil && visited.locks == visit.Options["lock"]
	if visited == nil {
		made, err := newDemo(c.page, address)
		if err != nil {
			return err
		}
		visited = &visitedPart{demo: made}
		c.visited[at] = visited
	}
	_, isRace := visited.demo.(raceDemo) // Its runs are too dear to drop.
	if !resumes || visit.Arrival != screen.ByHistory && !isRace {
		visited.locks = visit.Options["lock"]
		visited.open(locksOf(address, visited.locks))
		if shown, ok := visited.demo.(benchDemo); ok {
			shown.Focus = cmp.Or(visit.Options["focus"], shown.options["focus"])
		}
	}
	visited.hide(slices.Concat([]string{"title"}, authorsOptions(address).List("hide"), visit.Options.List("hide")))
	return nil
}

// Update implements [screen.Screen].
func (c *Lessons) Update() {
	if visited := c.visited[c.at]; visited != nil {
		visited.update()
	}
}

// Heading implements [screen.Screen].
func (c *Lessons) Heading() (title, section string) {
	if c.at.Lesson < 0 {
		return "Lessons", name
	}
	return c.shelf[c.at.Lesson].Title, name
}

// Bench implements [screen.Screen].
func (c *Lessons) Bench() *bench.Bench {
	if visited := c.visited[c.at]; visited != nil {
		if shown, ok := visited.demo.(benchDemo); ok {
			return shown.Bench
		}
	}
	return nil
}

// Activity implements [screen.Screen].
func (c *Lessons) Activity() screen.Activity {
	if visited := c.visited[c.at]; visited != nil {
		return visited.activity()
	}
	return nil
}

// Offer implements [screen.Sharer].
func (c *Lessons) Offer(share.Wish) share.Offer {
	fragment := func(page map[string]string) string {
		keys := map[string]string{"screen": name, "lesson": c.options["lesson"]}
		maps.Copy(keys, page)
		return engine.JoinLink(nil, keys)
	}
	return share.Offer{Fragment: fragment, Promise: "It opens at the start."}
}

// Embedding implements [screen.Sharer]. Each part decides what it shows.
func (c *Lessons) Embedding() (options screen.Options, hideable []string) {
	return screen.Options{}, nil
}
