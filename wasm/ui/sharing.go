package ui

import (
	"maps"

	"engram/engine"
	"engram/engine/display"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
	"engram/wasm/ui/share"
)

const publicKey = "engram.public.1"

// sharing is what Share and Embed have in common.
type sharing struct {
	public       string // the address of a public copy, as typed
	settingsOnly bool   // the visitor chose the settings without the model
}

// openSharing opens Share or Embed, and rewinds a replay that is playing, so
// that the link stands still and plays from the start.
func (p *Page) openSharing(dialog string) {
	if p.Lab.Playing && !p.Lab.Busy() {
		p.Lab.Seek(0)
	}
	if p.public == "" {
		p.public = browser.Local.Get(publicKey)
	}
	p.Dialog, p.settingsOnly = dialog, p.Lab.Unlike() != nil
}

func (p *Page) setPublic(typed string) {
	p.public = typed
	browser.Local.Set(publicKey, typed)
}

func (p *Page) publicFault() string {
	if _, err := share.Public(p.public); err != nil && p.public != "" {
		return err.Error()
	}
	return ""
}

// site returns where links lead.
func (p *Page) site() string {
	here := share.Site(browser.Address())
	if public, err := share.Public(p.public); err == nil && share.IsLocal(here) {
		return public
	}
	return here
}

// modelLink returns the link to the model on show, or why there is none.
func (p *Page) modelLink() (link engine.Link, lack string) {
	link, found := share.Model(p.Lab)
	if !found {
		return link, "There is no model to send yet."
	}
	if !p.modelCanBeShared() {
		return link, "This model keeps the symbols, labels or scale of an earlier file, which are never shared. " +
			"A link's reader trains a new one from the settings."
	}
	if link.Model == nil {
		return link, "A link never carries a model of your series. Its reader trains the same one from the settings."
	}
	if length := len(p.site()) + 1 + len(link.Fragment()); length > share.LongestLink {
		return link, "With this model the link would have " + display.Count(length) + " characters, and past " +
			display.Count(share.LongestLink) + " links get cut. Send the settings, or the model as a file."
	}
	return link, ""
}

// modelCanBeShared reports whether a model is on show, and would act the same for its reader.
func (p *Page) modelCanBeShared() bool {
	shown := p.Lab.Shown
	if shown == nil {
		return false
	}
	result := engine.Result{Spec: shown.Spec, Model: shown.Model}
	if shown.Result != nil {
		result = *shown.Result // It was scored in the world that is on show.
	}
	return result.Public(engine.InSharedFile).Model != nil
}

// link returns what the visitor has chosen to send.
func (p *Page) link() engine.Link {
	if link, lack := p.modelLink(); lack == "" && !p.settingsOnly {
		return link
	}
	return share.Settings(p.Lab)
}

// carries reports whether the link plays a trained model, and so has nothing to
// run: its own, or the example in the visitor's scene.
func (p *Page) carries() bool {
	if p.Screen != taskScreen {
		return false
	}
	link := p.link()
	return link.Model != nil || !lab.IsPlain(link.Scene)
}

// fragment returns the link to the screen on show, with some options.
func (p *Page) fragment(options Options) string {
	options = maps.Clone(options)
	if p.carries() || p.Screen == lessonsScreen {
		delete(options, "autorun")
		delete(options, "pace")
	}
	switch p.Screen {
	case compareScreen:
		return raceFragment(p.ownRace().Plan.AllKeys(), options)
	case lessonsScreen:
		options["screen"], options["lesson"] = string(lessonsScreen), p.Options["lesson"]
		return engine.JoinLink(nil, options)
	default:
		link := p.link()
		link.Page = options
		return link.Fragment()
	}
}
