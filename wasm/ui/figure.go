package ui

import (
	"engram/chart"
	"engram/wasm/internal/browser"
)

// fileWidth is the width of a saved figure, in pixels.
const fileWidth = 720

// Figure shows a drawing from package chart, at the width that it has on the page.
type Figure struct {
	part
	Name string                         // unique on a screen
	Draw func(width float64) *chart.SVG // called after the build; may return nil
	// Key, if not nil, is a comparable value that changes when the drawing does,
	// so that it need not be drawn at every render.
	Key   any
	Point func(Pointer) // may be nil
	Drags bool          // a touch drags on it, and does not scroll the page
	Saves bool          // it offers itself as a file
}

// Compute implements Vugu's life cycle.
func (c *Figure) Compute() { c.figures[c.Name] = c }

func (c *Figure) pointing() any {
	switch {
	case c.Point == nil:
		return nil
	case c.Drags:
		return "drag"
	default:
		return "pick"
	}
}

func (c *Figure) saveFile() {
	if drawing := c.Draw(fileWidth); drawing != nil {
		browser.Download("engram-"+c.Name+".svg", "image/svg+xml", drawing.File())
	}
}
