package ui

import (
	"math"

	"github.com/vugu/vugu"

	"engram/wasm/internal/lab"
	"engram/wasm/picture"
)

const (
	tapSlack  = 6  // pixels that a tap may move
	firmSwipe = 80 // pixels of a swipe of strength 1
	hardest   = 4  // strength
)

// Canvas is the home of Ebiten's canvas, or of still pictures where that cannot run.
type Canvas struct {
	part
	poke poke
}

// Compute implements Vugu's life cycle. A tab, which is built later, may take the pointer over.
func (c *Canvas) Compute() {
	if c.hasCart() && c.Options.Shows("tools") {
		c.onWorld = func(pointer Pointer) { c.poke.follow(c.Lab, pointer) }
	}
}

func (c *Canvas) poster() vugu.HTML {
	return vugu.HTML(picture.Poster(c.Lab.Replay, float64(c.Lab.Frame()), 600, 340))
}

func touchOf(l *lab.Lab, pointer Pointer) picture.Touch {
	return picture.TouchAt(l.Replay, l.Position, pointer.Size[0], pointer.Size[1], pointer.X, pointer.Y)
}

// poke turns a tap or a swipe on the world into a push.
type poke struct{ down Pointer }

func (p *poke) follow(l *lab.Lab, pointer Pointer) {
	if pointer.Phase == "down" {
		p.down = pointer
	}
	if pointer.Phase != "up" || l.Replay == nil || l.Replay.Cart == nil {
		return
	}
	touch, swipe := touchOf(l, p.down), pointer.X-p.down.X
	if math.Abs(swipe) <= tapSlack {
		l.Push(touch.Body, math.Copysign(1, -touch.Aside))
		return
	}
	// A swipe hits the first pole in its way, or else the cart.
	for at := p.down; touch.Body == 0 && math.Abs(at.X-p.down.X) < math.Abs(swipe); at.X += math.Copysign(tapSlack, swipe) {
		touch = touchOf(l, at)
	}
	l.Push(touch.Body, min(max(swipe/firmSwipe, -hardest), hardest))
}
