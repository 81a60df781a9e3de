package ui

import (
	"cmp"
	"strconv"

	"engram/engine/param"
	"engram/wasm/internal/lab"
)

// Field is the control of one key.
type Field struct {
	part
	Param param.Param
	Place string // tells apart two fields of one key on a screen

	slid     int    // where the slider was left
	slidText string // and the value that gave
}

func (c *Field) id() string { return cmp.Or(c.Place, "key") + "-" + c.Param.Key }

func (c *Field) locked() bool { return c.Options.Locked(c.Param.Key) }

func (c *Field) choices() []string {
	if c.Param.Kind == param.Boolean {
		return []string{"true", "false"}
	}
	return c.Param.Choices
}

func (c *Field) slides() bool { return c.Param.Kind == param.Integer || c.Param.Kind == param.Real }

func (c *Field) keyboard() string {
	if c.slides() && c.Param.Min >= 0 {
		return "decimal"
	}
	return "text"
}

// stop returns the slider's position. Several stops may give one value, and the
// thumb must not jump between them under a finger or an arrow key.
func (c *Field) stop() int {
	value := c.Lab.Spec.Get(c.Param.Key)
	if value == c.slidText {
		return c.slid
	}
	x, _ := strconv.ParseFloat(value, 64)
	return lab.SliderStop(c.Param, x)
}

func (c *Field) slide(stop int) {
	c.Lab.Set(c.Param.Key, lab.SliderValue(c.Param, stop))
	c.slid, c.slidText = stop, c.Lab.Spec.Get(c.Param.Key)
}

func (c *Field) help() string { return cmp.Or(c.Lab.Fault(c.Param.Key), c.Param.Help) }
