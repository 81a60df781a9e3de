//go:build js

// Command page is the program on the page's thread: Vugu and Ebiten in one binary.
package main

import (
	"log"
	"time"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/domrender"

	"engram/wasm/internal/browser"
	"engram/wasm/internal/draw"
	"engram/wasm/ui"
)

// Vugu rebuilds and compares the whole page at each render. So renders are
// merged, and each is followed by a rest that keeps them to a small share of the time.
const (
	leastRest = 60 * time.Millisecond
	mostRest  = 250 * time.Millisecond
	restRatio = 6
	// A crowded page shows news this late, unless it comes from one of Vugu's controls.
	crowdedRest = 400 * time.Millisecond
)

func main() {
	renderer, err := domrender.New("#app")
	check(err)
	builder, err := vugu.NewBuildEnv(renderer.EventEnv())
	check(err)
	browser.Started()

	// JavaScript's callbacks must not block, so they queue their work.
	env, work := renderer.EventEnv(), make(chan func() bool, 4096)
	stale, urgent := make(signal, 1), make(signal, 1)
	page := start(func(f func() bool) { work <- f })
	go func() {
		for f := range work {
			env.Lock()
			changed, crowded := f(), page.Crowded()
			env.UnlockOnly()
			if changed && crowded {
				stale.raise()
			} else if changed {
				urgent.raise()
			}
		}
	}()
	go func() {
		for renderer.EventWait() {
			urgent.raise()
		}
	}()

	app := new(ui.App)
	page.Wire(app)
	builder.SetWireFunc(page.Wire)
	for {
		began := time.Now()
		env.RLock()
		page.StartRender()
		built := builder.RunBuild(app)
		env.RUnlock()
		sizes, err := browser.Render(built, renderer.Render)
		check(err)
		env.Lock()
		page.FinishRender(sizes)
		env.UnlockOnly()
		time.Sleep(min(max(restRatio*time.Since(began), leastRest), mostRest))

		select {
		case <-urgent:
		case <-stale:
			select {
			case <-urgent:
			case <-time.After(crowdedRest):
			}
		}
	}
}

// A signal is raised at most once until it is received.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func start(quietly func(func() bool)) *ui.Page {
	if !browser.HasWebGL2() {
		return ui.NewPage(quietly, nil)
	}
	world := new(draw.World)
	page := ui.NewPage(quietly, world)
	go func() {
		log.Print(world.Run())
		page.Do(page.Blind)
	}()
	return page
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
