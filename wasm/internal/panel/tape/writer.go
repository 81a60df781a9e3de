package tape

import (
	"math"
	"slices"
	"strings"

	"engram/engine"
	"engram/site"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/request"
)

// WriterKind describes the field under the tape.
var WriterKind = panel.Kind{
	Name: "sequence", Label: "Type your own", Place: panel.Tool, Group: panel.Tools,
	Applies: func(env *panel.Env) bool { return Kind.Applies(env) && env.Lab.Shown() != nil },
	New:     func(env *panel.Env) panel.Panel { return &Writer{Env: env} },
}

// Writer lets the visitor write on the tape, and try the paper's own genome.
type Writer struct {
	*panel.Env
	printed site.PrintedGenome // it has no title if the paper prints none for this task
}

// Update implements [panel.Updater].
func (c *Writer) Update() {
	genomes := request.Ask(c.Lab.Requests, call.Printed, struct{}{}).Value
	at := slices.IndexFunc(genomes, func(g site.PrintedGenome) bool { return g.Result.Spec.Get("task") == c.Task().Name })
	c.printed = site.PrintedGenome{}
	if at >= 0 {
		c.printed = genomes[at]
	}
}

func (c *Writer) hint() string {
	switch {
	case c.Task().Name == "anbncn":
		return "aabbcc, or a50 b50 c50"
	case c.Lab.Spec().Private():
		return "symbols from your data"
	default:
		return "0s and 1s, such as 0110100"
	}
}

// Write plays a typed sequence. It opens at its end, so that each new symbol shows its effect.
func (c *Writer) Write(text string) {
	if strings.TrimSpace(text) == "" {
		c.Lab.Stage(engine.Scene{})
	} else {
		c.Lab.StageAt(engine.Scene{Sequence: text}, math.MaxInt32)
	}
}

func (c *Writer) showsPrinted() bool { return c.Lab.Shown().Source.Origin == lab.Printed }

func (c *Writer) showPrinted() {
	if c.printed.Title != "" {
		c.Lab.Show(&lab.Model{Result: c.printed.Result, Origin: lab.Printed})
	}
}
