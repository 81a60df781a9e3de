// Package pictures has the buttons that save the world as a still or a GIF.
package pictures

import (
	"engram/wasm/internal/panel"
	"engram/wasm/playback"
)

// Buttons is the component. It shows nothing for a task whose picture is a chart.
type Buttons struct {
	*panel.Env

	prefix string // sets the ids of two sets of buttons apart
	// If heldReplay is still on show, a still is of heldPosition and not of the playhead.
	heldReplay   *playback.Replay
	heldPosition float64
}

// AtThisMoment returns buttons for a dialog. Their still is of the moment that is on show now.
func AtThisMoment(env *panel.Env) Buttons {
	return Buttons{Env: env, prefix: "share-", heldReplay: env.Lab.Replay(), heldPosition: env.Lab.Position}
}

func (c *Buttons) offered() bool {
	painted, _ := c.Painting()
	return painted != nil && c.Lab.Replay() != nil
}

func (c *Buttons) busy() bool { return c.Camera.Making() != "" }

// gauge returns the memory that is drawn beside the mouse, or nil.
func (c *Buttons) gauge() *playback.Gauge {
	painted, _ := c.Painting()
	return painted.Marks.Memory
}

// SaveStill saves one moment of the replay.
func (c *Buttons) SaveStill() {
	if !c.offered() {
		return
	}
	position := c.Lab.Position
	if c.heldReplay == c.Lab.Replay() {
		position = c.heldPosition
	}
	c.Camera.Shoot(c.Lab.StillScript(position, c.gauge()))
}

// SaveReplay saves the replay as a GIF.
func (c *Buttons) SaveReplay() {
	if c.offered() {
		c.Camera.Shoot(c.Lab.ReplayScript(c.gauge()))
	}
}

// SaveFilm saves the film of the search as a GIF.
func (c *Buttons) SaveFilm() {
	if c.offered() && c.Lab.HasFilm() {
		c.Camera.Shoot(c.Lab.FilmScript())
	}
}
