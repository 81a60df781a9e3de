package ui

import (
	"math/rand/v2"
	"strconv"

	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
)

// Controls start and steer the search.
type Controls struct {
	part
	Shows func(panel string) bool
}

var presets = []struct{ Name, Help string }{
	{"quick", "The best recipe we know"},
	{"paper", "The method as it was published"},
}

func (c *Controls) start() {
	c.evolve()
	if c.Lab.Claimed == "" {
		c.writeAddress(false) // drops a link's model, which is no longer on show
	}
}

// stop hands the focus on, since its button is about to go.
func (c *Controls) stop() {
	c.Lab.Stop()
	browser.Focus("#evolve")
}

func (c *Controls) togglePause() {
	if c.Lab.State == lab.Paused {
		c.Lab.Resume()
	} else {
		c.Lab.Pause()
	}
}

func (c *Controls) reseed() { c.Lab.Set("seed", strconv.Itoa(1+rand.IntN(9999))) }

// canDescend is also false where a link locks a key that an ancestor would change.
func (p *Page) canDescend() bool {
	keys := p.Lab.DescentKeys()
	for key, value := range keys {
		if p.Options.Locked(key) && p.Lab.Spec.Get(key) != value {
			return false
		}
	}
	return keys != nil
}

func (p *Page) evolveFrom(shown bool) {
	if shown {
		p.Lab.Descend()
	} else if !p.Options.Locked(lab.AncestorKey) {
		p.Lab.DropAncestor()
	}
	p.evolve()
	p.writeAddress(false)
}
