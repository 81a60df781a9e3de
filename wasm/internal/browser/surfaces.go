package browser

import (
	"encoding/json"
	"strings"

	"github.com/vugu/vugu"
	"github.com/vugu/vugu/js"

	"engram/wasm/layer"
)

// Size is a width and a height, in CSS pixels.
type Size [2]float64

// Render runs one of Vugu's renders, and returns the size of each figure
// and world on screen, by name. A new one has no size until a "layout" event.
func Render(built *vugu.BuildResults, render func(*vugu.BuildResults) error) (map[string]Size, error) {
	large := takeBulk(built, built.Out.Out[0], nil)
	script("beginRender")
	err := render(built)
	if text, err := json.Marshal(large); err == nil && large != nil {
		script("setBulk", string(text))
	}
	var sizes map[string]Size
	_ = json.Unmarshal([]byte(script("endRender").String()), &sizes) // written by our own script
	return sizes, err
}

// SetFigure gives a figure its SVG, which shows at the next [ShowFigures].
func SetFigure(name, svg string) { script("setFigure", name, svg) }

// ShowFigures brings every figure on the page up to date.
func ShowFigures() { script("showFigures") }

// SetLabels lays SVG text elements over the canvas, in place of the last.
func SetLabels(svg string) { script("setLabels", svg) }

// StartCanvas downloads and runs the canvas's program, unless that has been done.
func StartCanvas() { script("startCanvas") }

// SetStandIn shows SVG in place of the canvas, until the "canvas" event.
func SetStandIn(svg string) { script("setStandIn", svg) }

// SetLayer gives the canvas's program its "still" or its "moving" layer, which shows at the next [Paint].
func SetLayer(name string, shapes layer.Layer) {
	bytes := js.Global().Get("Uint8Array").New(len(shapes))
	js.CopyBytesToJS(bytes, shapes)
	script("setLayer", name, bytes)
}

// Paint lets Ebiten draw one frame.
func Paint() { script("paint") }

// Colour returns the present value of a theme's colour, such as "var(--ink)", as #rrggbb.
func Colour(variable string) string {
	name := strings.TrimSuffix(strings.TrimPrefix(variable, "var("), ")")
	return strings.TrimSpace(js.Global().Call("getComputedStyle", root()).Call("getPropertyValue", name).String())
}

// Frames returns a function that asks for one call of tick, at the display's
// next frame, with the time in seconds.
func Frames(tick func(now float64)) (request func()) {
	waiting := false
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		waiting = false
		tick(args[0].Float() / 1000)
		return nil
	})
	return func() {
		if !waiting {
			waiting = true
			js.Global().Call("requestAnimationFrame", callback)
		}
	}
}
