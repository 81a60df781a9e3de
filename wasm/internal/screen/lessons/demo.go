package lessons

// This file has the three kinds of demo that a part can have, by its link's screen key.

import (
	"encoding/json"

	"github.com/vugu/vugu"

	"engram/engine"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/puzzle"
	"engram/wasm/internal/race"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/screen/landscapeview"
	"engram/wasm/internal/screen/raceview"
)

// A demo is what plays beside a part.
type demo interface {
	// open starts from what the author made, with some keys locked.
	open(locked []string)
	// hide takes the names of the groups and panels to leave out.
	hide(names []string)
	update()
	view() vugu.Builder
	activity() screen.Activity
	draft() any
	// restore reports whether it could use the JSON of a draft.
	restore(draft json.RawMessage, locked []string) bool
}

// CheckDemo refuses the keys of a demo that cannot be opened.
func CheckDemo(address string) error {
	_, err := readDemo(address)
	return err
}

// newDemo returns the demo of a link. It must then be opened or restored.
func newDemo(page screen.Page, address string) (demo, error) {
	build, err := readDemo(address)
	if err != nil {
		return nil, err
	}
	return build(page), nil
}

// readDemo reads a link, and returns what builds its demo.
func readDemo(address string) (build func(screen.Page) demo, err error) {
	keys, options, err := engine.SplitLink(address)
	if err != nil {
		return nil, err
	}
	switch options["screen"] {
	case "compare":
		plan, err := race.Parse(keys)
		return func(page screen.Page) demo { return raceDemo{raceview.New(page, plan), plan} }, err
	case "landscape":
		tables, err := puzzle.Parse(keys)
		return func(page screen.Page) demo { return landscapeDemo{landscapeview.New(page, tables), tables} }, err
	case "":
		link, err := engine.ParseLink(address)
		if err != nil {
			return nil, err
		}
		opening, err := lab.FromLink(link)
		return func(page screen.Page) demo { return benchDemo{page.NewBench(), opening, link.Page} }, err
	default:
		return nil, &engine.InputError{Key: "screen", Message: "a demo's is compare or landscape; leave it out for a task"}
	}
}

type benchDemo struct {
	*bench.Bench
	opening lab.Opening
	options screen.Options
}

func (d benchDemo) open(locked []string) {
	d.Lab.Open(d.opening, locked)
	d.Lab.SetWatching(d.options["pace"] != "full")
	d.Tab = d.options["tab"]
}

func (d benchDemo) hide(names []string)       { d.Hidden = names }
func (d benchDemo) update()                   { d.Update() }
func (d benchDemo) view() vugu.Builder        { return d.Bench }
func (d benchDemo) activity() screen.Activity { return screen.Search{Lab: d.Lab} }
func (d benchDemo) draft() any                { return d.Draft() }

func (d benchDemo) restore(text json.RawMessage, _ []string) bool {
	var draft bench.Draft
	return json.Unmarshal(text, &draft) == nil && d.Restore(draft) == nil
}

type raceDemo struct {
	*raceview.View
	plan race.Plan
}

func (d raceDemo) open(locked []string)      { d.Race.Open(d.plan, locked) }
func (d raceDemo) hide(names []string)       { d.Hidden = names }
func (d raceDemo) update()                   { d.Update() }
func (d raceDemo) view() vugu.Builder        { return d.View }
func (d raceDemo) activity() screen.Activity { return d.Activity() }
func (d raceDemo) draft() any                { return d.Race.Draft() }

func (d raceDemo) restore(text json.RawMessage, _ []string) bool {
	d.Race.Restore(text)
	return true
}

type landscapeDemo struct {
	*landscapeview.View
	tables puzzle.Puzzle
}

func (d landscapeDemo) open(locked []string) {
	d.Open(d.tables)
	d.Locks = locked
}

func (d landscapeDemo) hide(names []string)       { d.Hidden = names }
func (d landscapeDemo) update()                   { d.Update() }
func (d landscapeDemo) view() vugu.Builder        { return d.View }
func (d landscapeDemo) activity() screen.Activity { return d.Activity() }
func (d landscapeDemo) draft() any                { return d.Draft() }

func (d landscapeDemo) restore(text json.RawMessage, locked []string) bool {
	var draft landscapeview.Draft
	d.Locks = locked
	return json.Unmarshal(text, &draft) == nil && d.Restore(draft)
}
