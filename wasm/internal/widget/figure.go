package widget

import (
	"engram/chart"
	"engram/wasm/internal/browser"
)

// The size of a saved figure, in pixels.
const (
	fileWidth  = 720
	fileHeight = 300 // of one that fits its room
)

// Pointer is a press, drag or release on a figure or the canvas.
type Pointer struct {
	Name  string  `json:"name"`  // of the surface
	Phase string  `json:"phase"` // "down", "move", "up" or "cancel"
	Pick  string  `json:"pick"`  // the chart.Style.Pick of the shape under it, or ""
	X     float64 `json:"x"`     // from the surface's left, in pixels
	Y     float64 `json:"y"`

	Width, Height float64 // of the surface
}

// Figure shows a drawing from package chart, at the size that it has on the page.
type Figure struct {
	Name string // unique on a screen
	// Draw is called after the render, and may return nil. A figure that has Fit in its
	// place takes its height from the page too.
	Draw func(width float64) *chart.SVG
	Fit  func(width, height float64) *chart.SVG
	// Key, if not nil, is a comparable value that changes when the drawing does,
	// so that it need not be drawn at every render.
	Key   any
	Point func(Pointer) // may be nil
	// Measure, if not nil, is told the figure's width after each render.
	Measure func(width float64)
	Drags   bool // a touch drags on it, and does not scroll the page
	Saves   bool // it offers itself as a file

	surfaces *Surfaces
}

// Compute is called by Vugu before each build.
func (c *Figure) Compute() {
	c.surfaces.figures[c.Name] = c
	c.surfaces.pointers[c.Name] = c.Point
}

func (c *Figure) draw(width, height float64) *chart.SVG {
	if c.Fit != nil {
		return c.Fit(width, height)
	}
	return c.Draw(width)
}

// pointing returns the value of data-pointer, or nil for none.
func (c *Figure) pointing() any {
	if c.Point == nil {
		return nil
	}
	return Either(c.Drags, "drag", "pick")
}

func (c *Figure) save() {
	if drawing := c.draw(fileWidth, fileHeight); drawing != nil {
		browser.Download("engram-"+c.Name+".svg", "image/svg+xml", drawing.File())
	}
}

// CanvasName is the name of the surface that holds the canvas. One is on screen at a time.
const CanvasName = "world"

// Canvas is the home of the page's one canvas.
type Canvas struct {
	Label string        // what it shows, for those who cannot see it
	Point func(Pointer) // may be nil

	surfaces *Surfaces
}

// Compute is called by Vugu before each build.
func (c *Canvas) Compute() { c.surfaces.pointers[CanvasName] = c.Point }

func (c *Canvas) pointing() any {
	if c.Point == nil {
		return nil
	}
	return "swipe"
}
