package ui

import (
	"engram/chart"
	"engram/engine"
	"engram/engine/input"
	"engram/wasm/internal/figure"
)

// ShareDialog offers a link, its QR code and the matching command.
type ShareDialog struct {
	part
	address string
	promise string // what the link does
	command string // or ""
	large   bool
}

// Compute implements Vugu's life cycle.
func (c *ShareDialog) Compute() {
	c.address = c.site() + "#" + c.fragment(Options{"autorun": "1"})
	switch c.Screen {
	case compareScreen:
		plan := c.ownRace().Plan
		c.promise = "It runs this race again, seed for seed. To send the runs themselves, save the study as JSONL."
		c.command = plan.Command(c.publicOptions(plan.Rows[0]))
	case lessonsScreen:
		c.promise, c.command = "It opens at the start.", ""
	default:
		link := c.link()
		c.promise = "It runs these settings. Evolve first, and it will also check the result against yours."
		c.command = link.Spec.CommandWith(c.publicOptions(link.Spec))
		switch {
		case link.Model != nil:
			c.promise = "It carries the model, and plays it at once, at this case and step."
			if link.Scene.Sequence == "" && c.Lab.Scene.Sequence != "" {
				c.promise = "It carries the model, but not the sequence that you typed, whose symbols are your data's."
			}
			if shown := c.Lab.Shown; shown.Run == nil || shown.Moved {
				c.command = "" // no run with these settings gives this model
			}
		case c.carries():
			c.promise = "It plays the trained example, with your start and your pushes."
		case link.Digest != "":
			c.promise = "It repeats this run from its seed, and says whether the digest matched."
		}
	}
}

// publicOptions returns how the visitor's file was read for a spec, with no name from the file.
func (c *ShareDialog) publicOptions(spec engine.Spec) input.Options {
	return engine.PublicOptions(c.readOptions(spec))
}

func (c *ShareDialog) draw(width float64) *chart.SVG { return figure.QR(c.address, width) }
