//go:build js

// Command page is the first program to load, and all that the controls need. It connects
// the state of package app to the browser, through Vugu.
package main

import (
	"log"
	"time"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/domrender"

	"engram/wasm/internal/app"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/parts"
	"engram/wasm/internal/shell"
	"engram/wasm/internal/widget"
)

// Vugu rebuilds and compares the whole page at each render. So renders are merged, and
// each is followed by a rest that keeps them to a small share of the time.
const (
	leastRest = 60 * time.Millisecond
	mostRest  = 250 * time.Millisecond
	restRatio = 6
	// crowdedRest is how late a crowded page shows the news of its search. See [app.App.Crowded].
	crowdedRest = 400 * time.Millisecond
)

// page is the state, with all that shows it. Whatever touches it holds Vugu's lock.
type page struct {
	app      *app.App
	shell    *shell.Shell
	tab      *tab
	surfaces widget.Surfaces
	clock    clock
	painter  painter
	marks    marks

	lock   vugu.EventEnv
	jobs   chan func() // JavaScript's callbacks must not block, so they queue their work here
	urgent signal      // the visitor has acted, so the page must render soon
	stale  signal      // a search has news, which can wait
}

func main() {
	renderer, err := domrender.New("#app")
	check(err)
	builder, err := vugu.NewBuildEnv(renderer.EventEnv())
	check(err)
	browser.Started()

	p := &page{lock: renderer.EventEnv(), jobs: make(chan func(), 4096), urgent: newSignal(), stale: newSignal()}
	p.tab = &tab{later: p.onEvent, hasCanvas: true}
	p.startClock()
	p.app = app.New(p.tab, browser.NewPool(p.onNews), parts.Screens, parts.Panels)
	p.shell = shell.New(p.app)
	builder.SetWireFunc(p.surfaces.Wire)
	browser.Listen(func(kind string, detail []byte) { p.onEvent(func() { p.hear(kind, detail) }) })

	go p.doJobs()
	go func() {
		for renderer.EventWait() { // One of Vugu's handlers has run.
			p.onEvent(func() {})
		}
	}()
	// No rest follows the first render. It is slow only because the browser compiles its code, and
	// the figures wait for the second, which knows their sizes.
	p.render(builder, renderer)
	for {
		p.waitForChange()
		began := time.Now()
		p.render(builder, renderer)
		time.Sleep(min(max(restRatio*time.Since(began), leastRest), mostRest))
	}
}

func (p *page) doJobs() {
	for job := range p.jobs {
		p.lock.Lock()
		job()
		p.lock.UnlockOnly()
	}
}

// onEvent acts on something that the visitor, the host or the browser did.
func (p *page) onEvent(act func()) {
	p.jobs <- func() {
		act()
		p.app.Update()
		p.urgent.raise()
	}
}

// onNews acts on a worker's reply.
func (p *page) onNews(act func()) {
	p.jobs <- func() {
		wasAwaited := p.awaitsFirstReport()
		act()
		if wasAwaited { // The visitor has pressed Evolve, and wants to see it start.
			p.app.Update()
			p.urgent.raise()
			return
		}
		p.changedByItself()
	}
}

// awaitsFirstReport reports whether the search on show has yet to tell of any progress.
func (p *page) awaitsFirstReport() bool {
	b := p.bench()
	return b != nil && b.Lab.Busy() && b.Lab.Search().Progress.Evaluations == 0
}

// changedByItself follows a change that the visitor is not waiting for.
func (p *page) changedByItself() {
	if p.app.Crowded() {
		p.bench().Lab.Update() // The replay goes on, and the panels catch up at the next render.
		p.stale.raise()
		return
	}
	p.app.Update()
	p.urgent.raise()
}

func (p *page) waitForChange() {
	select {
	case <-p.urgent:
	case <-p.stale:
		select {
		case <-p.urgent:
		case <-time.After(crowdedRest):
		}
	}
}

func (p *page) render(builder *vugu.BuildEnv, renderer *domrender.JSRenderer) {
	p.lock.Lock()
	p.shell.Update()
	p.surfaces.StartBuild()
	built := builder.RunBuild(p.shell)
	p.lock.UnlockOnly()

	sizes, err := browser.Render(built, renderer.Render)
	check(err)

	p.lock.Lock()
	defer p.lock.UnlockOnly()
	p.mark()
	p.surfaces.Draw(sizes)
	if fragment := p.shell.Embed.Preview; fragment != "" {
		browser.Preview(fragment)
	}
	p.tab.rendered()
	p.clock.requestFrame()
}

// A signal is raised at most once until it is received.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
