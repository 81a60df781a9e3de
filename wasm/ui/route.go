package ui

import (
	"strconv"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
)

// homeTask plays on the first screen.
const homeTask = "t-maze-signal"

// screens enters each screen that a link's screen key can name, from the link's
// other keys. On an error it must leave the page as it is.
var screens = map[Screen]func(p *Page, keys map[string]string, options Options) error{
	compareScreen: openCompare,
	lessonsScreen: openLessons,
}

// Visit shows what an address says. If that is refused, what is on screen stays.
func (p *Page) Visit(address string) {
	keys, options, err := engine.SplitLink(address)
	if err == nil {
		err = Options(options).check()
	}
	if err == nil {
		err = p.route(address, keys, options)
	}
	if err == nil {
		return
	}
	if p.Screen == "" {
		p.salvage(keys, options)
	}
	p.refuseHost(err)
}

func (p *Page) route(address string, keys map[string]string, options Options) error {
	if name := Screen(options["screen"]); name != "" {
		open, known := screens[name]
		if !known {
			return &engine.InputError{Key: "screen", Message: "there is no screen " + strconv.Quote(string(name))}
		}
		return open(p, keys, options)
	}
	if len(keys) == 0 && !options.Embedded() {
		p.goHome(options)
		return nil
	}
	link, err := engine.ParseLink(address)
	if err == nil {
		p.follow(link)
	}
	return err
}

// follow opens the link to a run.
func (p *Page) follow(link engine.Link) {
	options := Options(link.Page)
	data := p.dataFor(link.Spec)
	if data == "" && link.Spec.Private() {
		p.awaitData(link.Spec, options, func() {
			link.Spec = p.Lab.Spec
			p.follow(link)
		})
		return
	}
	if link.Model != nil {
		if p.Screen == "" {
			p.Lab.Open(link.Spec, data) // to stay on if the model is refused
			p.enter(taskScreen, options)
		}
		subject := call.Subject{Spec: link.Spec, Data: data, Model: link.Model}
		p.Lab.OpenModel(subject, link.Scene, link.Step, link.Digest, func() { p.enter(taskScreen, options) })
		return
	}
	p.Lab.Open(link.Spec, data)
	p.Lab.Claimed = link.Digest
	p.Lab.Cue(link.Scene, link.Step)
	p.enter(taskScreen, options)
	if p.onOwnMaze() && p.Lab.NeedsData() {
		p.sketch.Resume(p.Lab)
	}
	if pace, autorun := options["pace"], options["autorun"] == "1"; pace != "" || autorun {
		p.Lab.SetWatching(pace == "watch")
	}
	if options["autorun"] == "1" {
		p.evolve()
	}
}

func (p *Page) goHome(options Options) {
	spec, _ := lab.Defaults(homeTask)
	p.Lab.Open(spec, "")
	p.enter(homeScreen, options)
}

// salvage finds something to show when the first address is refused.
func (p *Page) salvage(keys map[string]string, options Options) {
	if options.check() != nil {
		delete(options, "hide")
		delete(options, "lock")
	}
	if options["screen"] == "" && p.Lab.Salvage(keys) {
		p.enter(taskScreen, options)
	} else {
		p.goHome(options)
	}
}

func (p *Page) enter(screen Screen, options Options) {
	if screen != p.Screen && p.Screen != "" {
		browser.ScrollToTop()
		p.refocus = !browser.Framed() // the link that led here may be gone
	}
	if screen != p.Screen && p.Screen == lessonsScreen {
		p.Lab.SetWatching(true) // the pace was the lesson's choice
	}
	p.Screen, p.Options, p.Dialog, p.raceHome = screen, options, "", ""
	p.Tab, p.Lab.Threads = options["tab"], p.threads()
	p.Lab.Pin(options.list("lock"))
	p.sketch.KeepsAttempts = options.Locked("attempts")
}

// threads returns the number of workers for a run. One core is left for drawing.
func (p *Page) threads() int {
	if asked, err := strconv.Atoi(p.Options["workers"]); err == nil {
		return asked
	}
	return min(max(browser.Cores()-1, 1), 8)
}

// showLab moves to the task's screen, after the lab has opened something.
func (p *Page) showLab() {
	p.enter(taskScreen, p.Options.lasting())
	p.writeAddress(true)
}

// writeAddress puts the settings into the address.
func (p *Page) writeAddress(push bool) {
	if p.Screen == taskScreen {
		browser.SetAddress(engine.JoinLink(p.Lab.Keys(), p.Options.lasting()), push)
	}
}

// linkTo returns the address of other keys, with the page's options kept.
func (p *Page) linkTo(keys map[string]string) string {
	return "#" + engine.JoinLink(keys, p.Options.lasting())
}
