package bench

import (
	"slices"

	"engram/wasm/internal/panel"
)

// Focusable returns the panels that can fill the window.
func (b *Bench) Focusable() (cards []*Card) {
	for _, card := range b.offered {
		if card.Place != panel.Tool && named(cards, card.Name) == nil {
			cards = append(cards, card)
		}
	}
	return cards
}

// focused returns the panel that fills the window, or nil.
func (b *Bench) focused() *Card {
	if b.Focus == "" {
		return nil
	}
	return named(b.Focusable(), b.Focus)
}

// inView reports whether a panel is drawn. While one fills the window, the others are not.
func (b *Bench) inView(card *Card) bool {
	focused := b.focused()
	return card != nil && (focused == nil || focused == card || focused.NeedsWorld && card.Place == panel.Picture)
}

// showsSearch reports whether the box with Evolve and the curve is drawn.
func (b *Bench) showsSearch() bool {
	return b.inView(b.first(panel.Curve)) || b.focused() == nil && b.Shows(panel.Controls)
}

// below returns the panels further down the page. A cover hides those that would give the world away.
func (b *Bench) below() []*Card {
	return slices.DeleteFunc(b.Offered(panel.Below), func(card *Card) bool {
		return !b.inView(card) || b.cover != nil && card.Group == panel.Inside
	})
}

// class returns the styles of the whole bench.
func (b *Bench) class() string {
	switch {
	case b.focused() != nil:
		return "bench focused"
	case b.open != nil && b.open.Group == panel.Tools && b.cover == nil:
		return "bench hands-on" // On a phone, the world then stays in sight above the tool.
	default:
		return "bench"
	}
}

func (b *Bench) openTab(name string) {
	b.Tab = name
	if b.focused() != nil {
		b.Focus = name
	}
	b.Device.ScrollIntoView(".side")
}

// Enlarge is the button that lets a panel fill the window.
type Enlarge struct {
	Bench *Bench
	Card  *Card
}

func (c *Enlarge) enlarged() bool { return c.Bench.focused() == c.Card }

func (c *Enlarge) toggle() {
	if c.enlarged() {
		c.Bench.Focus = ""
	} else {
		c.Bench.Focus = c.Card.Name
		c.Bench.Device.ScrollToTop()
	}
	c.Bench.Device.Focus("#enlarge-" + c.Card.Name) // The button may be made anew.
}
