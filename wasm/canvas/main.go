//go:build js

// Command canvas draws the world with Ebiten, and nothing else: it takes no input and keeps
// no time. It is a program of its own so that the page need not wait for Ebiten. The two
// share the page's thread, and site/js/ebiten.js passes the shapes from one to the other.
package main

import (
	_ "embed"
	"log"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed shape.kage
var shaderSource []byte

func main() {
	// Without WebGL 2, Ebiten would panic.
	if script("openCanvas").Truthy() {
		log.Print(run())
	}
	script("closeCanvas")
	select {} // Ebiten's listeners would throw if the program ended.
}

// run starts Ebiten, and returns only if that fails.
func run() error {
	shader, err := ebiten.NewShader(shaderSource)
	if err != nil {
		return err
	}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGameWithOptions(&world{shader: shader}, &ebiten.RunGameOptions{
		InitUnfocused:     true,
		ScreenTransparent: true,
		// Ebiten would read the pixel ratio only once, so site/js/ebiten.js gives it device pixels.
		DisableHiDPI: true,
	})
}

// script calls one of the functions that site/js puts in window.engram.
func script(name string, args ...any) js.Value { return js.Global().Get("engram").Call(name, args...) }
