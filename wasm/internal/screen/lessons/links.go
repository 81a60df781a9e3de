package lessons

import (
	"strconv"

	"github.com/vugu/vugu"

	"engram/engine"
	"engram/site"
	"engram/wasm/internal/lab"
)

// link is a way on from a part.
type link struct{ Label, Address string }

func (c *Lessons) lesson() site.Lesson { return site.Lessons[c.at.Lesson] }

func (c *Lessons) view() vugu.Builder {
	if d := c.demos[c.at]; d.race != nil {
		return d.race
	}
	return c.Bench()
}

// address leads to a part of a lesson, or past the last lesson to the list.
func (c *Lessons) address(lesson, part int) string {
	keys := map[string]string{"screen": name}
	if lesson < len(site.Lessons) {
		keys["lesson"] = site.Lessons[lesson].Name
		keys["part"] = strconv.Itoa(part + 1)
	}
	return c.options.LinkTo(keys)
}

// onward returns where to go next. An embedded lesson stands alone, and so ends.
func (c *Lessons) onward() link {
	switch {
	case c.at.Part+1 < len(c.lesson().Parts):
		return link{"Next", c.address(c.at.Lesson, c.at.Part+1)}
	case c.options.Embedded():
		return link{"Start again", c.address(c.at.Lesson, 0)}
	case c.at.Lesson+1 < len(site.Lessons):
		return link{"Next lesson", c.address(c.at.Lesson+1, 0)}
	default:
		return link{"All lessons", c.address(len(site.Lessons), 0)}
	}
}

// FullAddress returns the address of the demo with every panel. Where the lesson shows a
// genome that its keys alone would not bring, the address carries it.
func (c *Lessons) FullAddress() string {
	part := c.at.part()
	if part.Race != "" {
		return "#screen=compare&" + part.Race
	}
	b := c.Bench()
	shown := b.Lab.Shown()
	if !part.Printed || shown == nil || shown.Source.Origin == lab.Example {
		return "#" + part.Demo
	}
	full := engine.Link{Spec: shown.Spec, Model: shown.Model, Scene: b.Lab.Scene(), Page: map[string]string{"tab": b.Tab}}
	return "#" + full.Fragment()
}
