package ui

import (
	"math"
	"slices"
	"strings"

	"engram/engine"
	"engram/site"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
)

// TapeTools lets the visitor write on the tape, and try the paper's own genome.
type TapeTools struct {
	part
	asked   bool
	printed []site.PrintedGenome
}

// Compute implements Vugu's life cycle.
func (c *TapeTools) Compute() {
	if !c.asked {
		c.asked = true
		call.Printed.Ask(c.Workers, struct{}{}, func(genomes []site.PrintedGenome, err error) {
			if c.printed = genomes; err != nil {
				c.Lab.Fail(err)
			}
		})
	}
}

func (c *TapeTools) hint() string {
	switch c.Lab.Spec.Get("task") {
	case "anbncn":
		return "aabbcc, or a50 b50 c50"
	case "sequences":
		return "symbols from your data"
	default:
		return "0s and 1s, such as 0110100"
	}
}

// write opens the replay at its end, so that each new symbol shows its effect.
func (c *TapeTools) write(text string) {
	if strings.TrimSpace(text) == "" {
		c.Lab.Stage(engine.Scene{})
	} else {
		c.Lab.Cue(engine.Scene{Sequence: text}, math.MaxInt32)
	}
}

// offer returns the genome that the paper prints for this task, or one with no title.
func (c *TapeTools) offer() site.PrintedGenome {
	i := slices.IndexFunc(c.printed, func(p site.PrintedGenome) bool { return p.Result.Spec.Get("task") == c.Lab.Spec.Get("task") })
	if i < 0 {
		return site.PrintedGenome{}
	}
	return c.printed[i]
}

func (c *TapeTools) showing() bool { return c.Lab.Shown.Origin == lab.Printed }
