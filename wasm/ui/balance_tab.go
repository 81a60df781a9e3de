package ui

import (
	"fmt"
	"math"

	"github.com/vugu/vugu"

	"engram/wasm/internal/browser"
)

// fullForce is the most that the cart's motor gives, in newtons.
const fullForce = 10

// BalanceTab lets the visitor drive the cart in slow motion.
type BalanceTab struct {
	part
	strength float64 // of a key or a button, in newtons
	held     float64 // −1, 0 or 1
}

// Compute implements Vugu's life cycle.
func (c *BalanceTab) Compute() {
	if c.Lab.Cart.Steering {
		c.onWorld = c.point
	}
}

func (c *BalanceTab) begin() {
	c.held = 0
	c.Lab.TakeOver()
	browser.Focus("#take-over") // for the arrow keys; Safari gives a clicked button no focus
}

// point pushes towards the pointer's side of the picture, and harder near its edge.
func (c *BalanceTab) point(pointer Pointer) {
	force := 0.0
	if pointer.Phase == "down" || pointer.Phase == "move" {
		force = math.Round(fullForce * min(max(2.4*(pointer.X/pointer.Size[0]-0.5), -1), 1))
	}
	c.Lab.Steer(force)
}

func (c *BalanceTab) hold(direction float64) {
	c.held = direction
	c.Lab.Steer(direction * c.strength)
}

// release lets go, unless the other direction has been pressed since.
func (c *BalanceTab) release(direction float64) {
	if c.held == direction {
		c.hold(0)
	}
}

func (c *BalanceTab) arrowKey(event vugu.DOMEvent, act func(direction float64)) {
	direction := map[string]float64{"ArrowLeft": -1, "ArrowRight": 1}[event.PropString("key")]
	if direction != 0 && c.Lab.Cart.Steering {
		event.PreventDefault()
		act(direction)
	}
}

func (c *BalanceTab) score() string {
	switch cart := c.Lab.Cart; {
	case c.Lab.Busy():
		return "The cart is yours once the search has ended."
	case cart.Steering || cart.Record == 0:
		return ""
	default:
		return fmt.Sprintf("You lasted %d of the 1,000 steps. Your best is %d.", cart.Steered, cart.Record)
	}
}
