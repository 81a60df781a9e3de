// Package lessons is the screen with the list of lessons, or one part of a lesson beside its demo.
package lessons

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/site"
	"engram/wasm/call"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/race"
	"engram/wasm/internal/request"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/screen/raceview"
	"engram/wasm/internal/share"
)

const name = "lessons"

// Kind describes the screen.
var Kind = screen.Kind{
	Name: name,
	New:  func(page screen.Page) screen.Screen { return &Lessons{page: page, demos: map[place]*demo{}} },
}

// Lessons is the screen.
type Lessons struct {
	page    screen.Page
	options screen.Options
	at      place
	demos   map[place]*demo // of the parts that the visitor has been to
}

// place is a part of a lesson, both from 0. The lesson is −1 on the list of them.
type place struct{ Lesson, Part int }

// demo is what plays beside a part: a bench or a race.
type demo struct {
	bench *bench.Bench
	race  *raceview.View
	locks string // the lock option that it was opened with
}

func placeOf(options screen.Options) (place, error) {
	lesson := options["lesson"]
	part, _ := strconv.Atoi(cmp.Or(options["part"], "1")) // The link's reader has checked it.
	at := place{slices.IndexFunc(site.Lessons, func(l site.Lesson) bool { return l.Name == lesson }), part - 1}
	switch {
	case lesson != "" && at.Lesson < 0:
		return at, &engine.InputError{Key: "lesson", Message: "there is no lesson " + strconv.Quote(lesson)}
	case at.Lesson >= 0 && at.Part >= len(site.Lessons[at.Lesson].Parts):
		parts := strconv.Itoa(len(site.Lessons[at.Lesson].Parts))
		return at, &engine.InputError{Key: "part", Message: "this lesson has " + parts + " parts"}
	}
	return at, nil
}

func (at place) part() site.Part { return site.Lessons[at.Lesson].Parts[at.Part] }

// Open implements [screen.Screen]. A part starts from what its author made, unless the
// visitor comes back to it by a reload, Back or Forward.
func (c *Lessons) Open(visit screen.Visit) error {
	for key := range visit.Keys {
		return &engine.InputError{Key: key, Message: "does not apply to a lesson"}
	}
	at, err := placeOf(visit.Options)
	if err != nil {
		return err
	}
	d := c.demos[at]
	hasSameLocks := d != nil && d.locks == visit.Options["lock"]
	switch {
	case at.Lesson < 0 || hasSameLocks && (visit.Arrival == screen.ByHistory || d.race != nil):
		c.enter(at, visit)
		return nil
	case at.part().Race != "":
		return c.openRace(at, visit)
	default:
		return c.openBench(at, visit)
	}
}

func (c *Lessons) enter(at place, visit screen.Visit) {
	c.at = at
	c.options = visit.Options
	if d := c.demos[at]; d != nil {
		d.locks = visit.Options["lock"]
		hidden := visit.Options.List("hide")
		for _, group := range panel.AllGroups {
			if !slices.Contains(strings.Split(at.part().Show, ","), group.Name) {
				hidden = append(hidden, group.Name)
			}
		}
		if d.bench != nil {
			d.bench.Hidden = hidden
		} else {
			d.race.Hidden = hidden
		}
	}
	c.page.Enter(c, visit)
}

func (c *Lessons) openRace(at place, visit screen.Visit) error {
	plan, err := race.ParseLink(at.part().Race)
	if err != nil {
		return err
	}
	if c.demos[at] == nil {
		c.demos[at] = &demo{race: raceview.New(c.page, plan)}
	}
	c.demos[at].race.Race.Open(plan, visit.Options.List("lock"))
	c.enter(at, visit)
	return nil
}

func (c *Lessons) openBench(at place, visit screen.Visit) error {
	link, err := engine.ParseLink(at.part().Demo)
	if err != nil {
		return err
	}
	start := func(opening lab.Opening) {
		if c.demos[at] == nil {
			c.demos[at] = &demo{bench: c.page.NewBench()}
		}
		b := c.demos[at].bench
		b.Lab.Open(opening, visit.Options.List("lock"))
		b.Lab.SetWatching(link.Page["pace"] != "full")
		b.Tab = link.Page["tab"]
		b.Focus = visit.Options["focus"]
		c.enter(at, visit)
	}
	opening := lab.FromLink(link)
	start(opening)
	if !at.part().Printed {
		return nil
	}
	request.Await(c.page.Opening(), c.page.Requests(), call.Printed, struct{}{}, func(genomes []site.PrintedGenome, _ error) {
		for _, genome := range genomes {
			if genome.Result.Spec.Get("task") == link.Spec.Get("task") {
				opening.Model = &lab.Model{Result: genome.Result, Origin: lab.Printed}
				start(opening)
			}
		}
	})
	return nil
}

// Update implements [screen.Screen].
func (c *Lessons) Update() {
	switch d := c.demos[c.at]; {
	case d == nil:
	case d.bench != nil:
		d.bench.Update()
	default:
		d.race.Update()
	}
}

// Heading implements [screen.Screen].
func (c *Lessons) Heading() (title, section string) {
	if c.at.Lesson < 0 {
		return "Lessons", name
	}
	return site.Lessons[c.at.Lesson].Title, name
}

// Bench implements [screen.Screen].
func (c *Lessons) Bench() *bench.Bench {
	if d := c.demos[c.at]; d != nil {
		return d.bench
	}
	return nil
}

// Activity implements [screen.Screen].
func (c *Lessons) Activity() screen.Activity {
	switch d := c.demos[c.at]; {
	case d == nil:
		return nil
	case d.bench != nil:
		return screen.Search{Lab: d.bench.Lab}
	default:
		return d.race.Activity()
	}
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
