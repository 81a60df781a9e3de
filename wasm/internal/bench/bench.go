// Package bench lays a lab out with its panels: the world, a tabbed panel beside it, and
// the search and the result beneath. It is the same for every task.
package bench

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"

	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/widget"
	"engram/wasm/playback"
)

// Bench is a lab with its panels, and the component that shows them.
type Bench struct {
	*panel.Env
	Focus string // the name of the panel that fills the window, or ""
	// MostSeed is the largest seed that the dice give.
	MostSeed int

	cards   []*Card // one for each kind, in the table's order
	offered []*Card // those that apply and are not hidden
	open    *Card   // the tab that is open, or nil
	cover   panel.Panel
}

// Card is a kind of panel, with the panel itself once it has been needed.
type Card struct {
	panel.Kind
	panel panel.Panel
}

// New returns a bench for some kinds of panel.
func New(env *panel.Env, kinds []panel.Kind) *Bench {
	b := &Bench{Env: env, MostSeed: 9999}
	env.Offers = func(name string) bool { return b.Panel(name) != nil }
	env.OpenTab = b.openTab
	env.Painting = b.Painting
	for _, kind := range kinds {
		b.cards = append(b.cards, &Card{Kind: kind})
	}
	return b
}

// RandomSeed returns a seed from 1 to most.
func RandomSeed(most int) string { return strconv.Itoa(1 + rand.IntN(most)) }

func (b *Bench) panelOf(card *Card) panel.Panel {
	if card.panel == nil {
		card.panel = card.New(b.Env)
	}
	return card.panel
}

// Panel returns the panel of a name if it is offered, and otherwise nil.
func (b *Bench) Panel(name string) panel.Panel {
	if card := named(b.offered, name); card != nil {
		return card.panel
	}
	return nil
}

// HasTab reports whether a tab of a name is offered.
func (b *Bench) HasTab(name string) bool { return named(b.Offered(panel.Side), name) != nil }

func named(cards []*Card, name string) *Card {
	at := slices.IndexFunc(cards, func(card *Card) bool { return card.Name == name || slices.Contains(card.Views, name) })
	if at < 0 {
		return nil
	}
	return cards[at]
}

// Offered returns the panels that apply and are not hidden, in some places.
func (b *Bench) Offered(places ...panel.Place) (cards []*Card) {
	for _, card := range b.offered {
		if slices.Contains(places, card.Place) {
			cards = append(cards, card)
		}
	}
	return cards
}

// first returns the panel that takes a place, or nil.
func (b *Bench) first(place panel.Place) *Card {
	if cards := b.Offered(place); len(cards) > 0 {
		return cards[0]
	}
	return nil
}

// Update brings the lab up to date, and then the panels that are on screen.
func (b *Bench) Update() {
	b.Lab.Update()
	b.offered = nil
	for _, card := range b.cards {
		if b.Shows(card.Group) && !slices.Contains(b.Hidden, card.Name) && card.Applies(b.Env) {
			b.panelOf(card)
			b.offered = append(b.offered, card)
		}
	}
	wasOpen := b.openPanel()
	b.open = b.first(panel.Side)
	for _, name := range []string{b.Tab, b.Focus} {
		if card := named(b.Offered(panel.Side), name); card != nil {
			b.open = card
		}
	}
	if closer, ok := wasOpen.(panel.Closer); ok && wasOpen != b.openPanel() {
		closer.Close()
	}
	for _, card := range b.offered {
		if updater, ok := card.panel.(panel.Updater); ok && (card.Place != panel.Side || card == b.open) {
			updater.Update()
		}
	}
	b.Lab.Update() // A panel may have changed the scene.

	b.cover = nil
	if coverer, ok := b.openPanel().(panel.Coverer); ok {
		b.cover = coverer.Cover()
	}
	b.WorldPointer = b.worldPointer()
	b.Remarks = nil
	for _, card := range b.Offered(panel.Picture, panel.Curve) {
		if remarker, ok := card.panel.(panel.Remarker); ok {
			b.Remarks = append(b.Remarks, remarker.Remark())
		}
	}
}

func (b *Bench) openPanel() panel.Panel {
	if b.open == nil {
		return nil
	}
	return b.open.panel
}

func (b *Bench) worldPointer() func(widget.Pointer) {
	cards := slices.Concat(b.Offered(panel.Side), b.Offered(panel.Picture))
	if b.open != nil {
		cards = slices.Insert(cards, 0, b.open)
	}
	for _, card := range cards {
		open := card == b.open
		if taker, ok := card.panel.(panel.WorldPointer); ok && taker.WantsPointer(open) {
			return func(pointer widget.Pointer) { taker.PointAtWorld(pointer, open) }
		}
	}
	return nil
}

// Key takes the press or release of an arrow key or of Escape.
func (b *Bench) Key(key string, down bool) {
	if key == "Escape" {
		b.Focus = ""
	} else if listener, ok := b.openPanel().(panel.KeyListener); ok {
		listener.Key(key, down)
	}
}

// ReleaseKeys lets go of every key.
func (b *Bench) ReleaseKeys() {
	if listener, ok := b.openPanel().(panel.KeyListener); ok {
		listener.ReleaseKeys()
	}
}

// Painting returns what the canvas shows.
func (b *Bench) Painting() (replay *playback.Replay, position float64) {
	if card := b.first(panel.Picture); card != nil {
		if painted, ok := card.panel.(panel.Painted); ok {
			return painted.Painting()
		}
	}
	return nil, 0
}

// Playing reports whether anything moves by itself.
func (b *Bench) Playing() bool {
	animation, ok := b.openPanel().(panel.Animation)
	return b.Lab.Moving() || ok && animation.Playing()
}

// Advance moves on whatever plays, and reports whether the page must be rendered.
func (b *Bench) Advance(seconds float64) bool {
	changed := b.Lab.Advance(seconds)
	if animation, ok := b.openPanel().(panel.Animation); ok && animation.Advance(seconds) {
		return true
	}
	return changed
}

// Draft is what a bench keeps over a reload.
type Draft struct {
	Lab    lab.Draft                  `json:"lab"`
	Tab    string                     `json:"tab"`
	Focus  string                     `json:"focus"`
	Panels map[string]json.RawMessage `json:"panels"` // by name
}

// Draft returns the work of the lab and of its panels.
func (b *Bench) Draft() Draft {
	draft := Draft{Lab: b.Lab.Draft(), Tab: b.Tab, Focus: b.Focus, Panels: map[string]json.RawMessage{}}
	for _, card := range b.cards {
		if keeper, ok := card.panel.(panel.Keeper); ok {
			draft.Panels[card.Name], _ = json.Marshal(keeper.Draft()) // One that fails is stored as null.
		}
	}
	return draft
}

// Restore opens the work of a draft.
func (b *Bench) Restore(draft Draft) error {
	if err := b.Lab.Restore(draft.Lab); err != nil {
		return err
	}
	b.Tab = draft.Tab
	b.Focus = draft.Focus
	for _, card := range b.cards {
		if saved := draft.Panels[card.Name]; saved != nil {
			if keeper, ok := b.panelOf(card).(panel.Keeper); ok {
				keeper.Restore(saved)
			}
		}
	}
	return nil
}
