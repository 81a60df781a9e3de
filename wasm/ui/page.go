// Package ui is the page's Vugu components. A component is markup in a .vugu
// file and wiring in the .go file of the same name; ./build.sh generates the
// _vgen.go file between them.
//
// Vugu matches elements by position, so a vg-if that toggles would shift its
// later siblings and cost them their focus. Each therefore sits last in its
// parent or in a <div class="slot">. A line break between two tags is no space.
// No element has a style attribute, which a strict content security policy forbids.
//
// Renders are merged, so a handler may fire on a control that the state has
// already outgrown, as in a double click. It must check what it relies on.
package ui

import (
	"github.com/vugu/vugu"

	"engram/wasm/call"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/sketch"
	"engram/wasm/playback"
	"engram/wasm/ui/forecast"
	"engram/wasm/ui/mouse"
)

// Screen is one of the page's screens, as <html data-screen> tells it.
type Screen string

// The screens. Those after the task's are named by a link's screen key.
const (
	homeScreen Screen = "home"
	taskScreen Screen = "task"
)

// World is what draws a replay on the canvas.
type World interface {
	Show(replay *playback.Replay, position float64, theme string)
}

// Page is the state that all components share. Everything that touches it runs
// under Vugu's lock: in a handler, or through [Page.Do].
type Page struct {
	Lab     *lab.Lab
	Workers call.Workers
	Screen  Screen
	Options Options
	Dialog  string // the name of the open dialog, or ""
	Tab     string // the name of the chosen tab, or ""

	comparison forecast.Comparison
	sketch     sketch.Sketch
	game       mouse.Game

	// Do runs a function under the lock, soon, and then renders.
	Do func(func())

	inspector inside.Inspector

	stage
	hosting
	recalling
	noticing
	bringing
	sharing
	previewing
	racing
}

// NewPage returns a page with no screen yet. quietly is as Do, but renders only
// if its function returns true. world is nil where Ebiten cannot run.
func NewPage(quietly func(func() bool), world World) *Page {
	p := &Page{Do: func(f func()) { quietly(func() bool { f(); return true }) }}
	p.Workers = browser.NewPool(p.Do)
	p.Lab = lab.New(p.Workers, lab.Events{Progress: p.postProgress, Done: p.finished, Error: postError, Settings: p.writeAddress})
	p.Lab.Still = browser.PrefersStillness()
	p.openStage(quietly, world)
	p.recallRecent()
	p.Visit(browser.Fragment())
	browser.Listen(func(kind string, detail []byte) { p.Do(func() { p.hear(kind, detail) }) })
	return p
}

// part is embedded in every component, to give it the page.
type part struct{ *Page }

func (c *part) wire(p *Page) { c.Page = p }

// Wire gives a component the page.
func (p *Page) Wire(component vugu.Builder) {
	if c, ok := component.(interface{ wire(*Page) }); ok {
		c.wire(p)
	}
}
