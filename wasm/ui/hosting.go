package ui

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"engram/engine"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/host"
	"engram/wasm/internal/lab"
)

// progressGap is the least time between two progress messages.
const progressGap = 100 * time.Millisecond

// hosting is the page's side of its talk with the parent window.
type hosting struct {
	announced bool
	postedAt  time.Time
	opening   bool      // a result is on its way to the workers
	deferred  []message // orders that came meanwhile
	ordered   bool      // the parent started the run, so it goes on out of sight
}

// message is an order from the parent window.
type message struct {
	Type   string          `json:"type"`
	Spec   json.RawMessage `json:"spec"`
	Result json.RawMessage `json:"result"`
}

// hear takes an event from outside Vugu; see site/js.
func (p *Page) hear(kind string, detail []byte) {
	switch kind {
	case "address":
		decode(p, detail, func(event struct{ Address string }) { p.Visit(event.Address) })
	case "message":
		decode(p, detail, p.obey)
	case "pointer":
		decode(p, detail, p.point)
	case "file":
		decode(p, detail, p.receive)
	case "copied":
		decode(p, detail, p.copied)
	case "seen":
		decode(p, detail, func(seen bool) {
			p.unseen = !seen && browser.Framed()
			p.Lab.Hold(p.unseen && !p.ordered)
			p.holdRaces()
		})
	case "preview":
		decode(p, detail, func(height int) { p.previewHeight = height })
	case "layout":
		p.readTheme()
	case "blind":
		p.Blind()
	}
}

func decode[T any](p *Page, detail []byte, use func(T)) {
	var value T
	if json.Unmarshal(detail, &value) != nil {
		p.refuseHost(errors.New("message: its type must be text"))
		return
	}
	use(value)
}

// refuseHost shows an error about a message or an address. The host gave those, so
// it is told the whole cause.
func (p *Page) refuseHost(err error) { p.Lab.Fail(engine.PublicError(err)) }

// Blind goes on without the canvas.
func (p *Page) Blind() { p.world = nil }

func (p *Page) obey(m message) {
	if p.opening {
		p.deferred = append(p.deferred, m)
		return
	}
	if r := p.orderedRace(); r != nil && p.obeyRace(r, m.Type) {
		return
	}
	switch m.Type {
	case "load":
		p.load(m)
	case "run":
		p.ordered = true
		p.Lab.Hold(false)
		if p.Screen == homeScreen {
			p.showLab()
		}
		if p.Lab.State == lab.Paused {
			p.Lab.Resume()
		} else if !p.Lab.Busy() {
			p.Lab.SetWatching(p.Options["pace"] == "watch")
			p.Lab.Evolve()
		}
	case "pause":
		p.Lab.Pause()
	case "reset":
		p.Lab.Reset()
	default:
		p.refuseHost(&engine.InputError{Key: "type", Message: "a message must be load, run, pause or reset"})
	}
}

func (p *Page) load(m message) {
	switch {
	case m.Result != nil:
		p.opening = true
		p.openResult(string(m.Result), func(err error) {
			if err != nil {
				p.refuseHost(fmt.Errorf("result: %w", err))
			}
			orders := p.deferred
			p.opening, p.deferred = false, nil
			for _, order := range orders {
				p.obey(order)
			}
		})
	case m.Spec != nil:
		var spec engine.Spec
		if err := spec.UnmarshalJSON(m.Spec); err != nil {
			p.refuseHost(err)
			return
		}
		p.Lab.Open(spec, "")
		p.showLab()
	default:
		p.refuseHost(&engine.InputError{Key: "load", Message: "needs a spec or a result"})
	}
}

// evolve starts a run for the visitor.
func (p *Page) evolve() {
	p.ordered = false
	p.Lab.Evolve()
}

func (p *Page) announce() {
	if !p.announced {
		p.announced = true
		browser.Post(host.Ready())
	}
}

func (p *Page) postProgress(progress engine.Progress) {
	if time.Since(p.postedAt) >= progressGap && progress.Evaluations > 0 {
		p.postedAt = time.Now()
		browser.Post(host.Progress(progress))
	}
}

func (p *Page) finished(result engine.Result) {
	p.remember(result)
	p.postedAt = time.Time{}
	p.mark()
	browser.Post(host.Done(result))
}

func postError(err error) { browser.Post(host.Error(err)) }
