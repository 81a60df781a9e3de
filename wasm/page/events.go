//go:build js

package main

import (
	"encoding/json"
	"log"

	"engram/wasm/internal/screen"
)

// hear takes an event from outside Vugu. browser.Listen lists their kinds.
func (p *page) hear(kind string, detail []byte) {
	switch kind {
	case "address":
		decode(detail, p.visit)
	case "message":
		p.app.Hear(detail)
	case "file":
		decode(detail, p.app.Receive)
	case "seen":
		decode(detail, p.app.See)
	case "leaving":
		p.app.Keep()
	case "pointer":
		decode(detail, p.surfaces.Point)
	case "key":
		decode(detail, p.key)
	case "blur":
		if b := p.bench(); b != nil {
			b.ReleaseKeys()
		}
	case "copied":
		decode(detail, p.copied)
	case "preview":
		decode(detail, func(height int) { p.shell.Embed.PreviewHeight = height })
	case "layout":
		p.readTheme()
	case "canvas":
		p.painter = painter{live: true}
	case "undrawn":
		decode(detail, p.app.Notify)
	case "blind":
		p.tab.hasCanvas = false
	}
}

// decode passes on the detail of an event, which our own script wrote.
func decode[T any](detail []byte, use func(T)) {
	var value T
	if err := json.Unmarshal(detail, &value); err != nil {
		log.Print(err)
		return
	}
	use(value)
}

type addressEvent struct {
	Address string
	Arrival screen.Arrival
}

func (p *page) visit(event addressEvent) { p.app.Visit(event.Address, event.Arrival) }

type keyEvent struct {
	Key  string
	Down bool
}

func (p *page) key(event keyEvent) {
	if b := p.bench(); b != nil {
		b.Key(event.Key, event.Down)
	}
}

func (p *page) copied(done bool) {
	if done {
		p.app.Notify("Copied.")
	} else {
		p.app.Notify("This page may not use the clipboard. Select the text and copy it.")
	}
}
