// Package home is the first screen. Its text and cards are in index.html, so that they show
// before any program has loaded. This package only plays the mouse there.
package home

import (
	"engram/wasm/internal/bench"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/settings"
)

// Kind describes the screen.
var Kind = screen.Kind{Name: screen.Home, New: func(page screen.Page) screen.Screen { return &Home{page: page} }}

// Home is the screen. Its markup has an empty child, since Vugu would leave the last
// screen's elements in a root that has none.
type Home struct {
	page  screen.Page
	bench *bench.Bench
}

// Open implements [screen.Screen].
func (c *Home) Open(visit screen.Visit) error {
	spec, err := settings.Defaults(screen.HomeTask)
	if err != nil {
		return err
	}
	c.bench = c.page.NewBench()
	for _, group := range panel.AllGroups {
		if group != panel.World {
			c.bench.Hidden = append(c.bench.Hidden, group.Name)
		}
	}
	c.bench.Lab.Open(lab.Opening{Spec: spec}, nil)
	c.page.Enter(c, visit)
	return nil
}

// Update implements [screen.Screen].
func (c *Home) Update() { c.bench.Update() }

// Heading implements [screen.Screen].
func (c *Home) Heading() (title, section string) { return "", screen.Home }

// Bench implements [screen.Screen].
func (c *Home) Bench() *bench.Bench { return c.bench }

// Activity implements [screen.Screen].
func (c *Home) Activity() screen.Activity { return nil }
