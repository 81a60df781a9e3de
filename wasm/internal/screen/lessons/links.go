package lessons

import (
	"strconv"

	"github.com/vugu/vugu"

	"engram/engine"
	"engram/lesson"
)

// link is a way on from a part.
type link struct{ Label, Address string }

func (c *Lessons) lesson() lesson.Lesson { return c.shelf[c.at.Lesson] }

func (c *Lessons) view() vugu.Builder { return c.visited[c.at].view() }

// markup marks a lesson's text as HTML. Package markdown has made it safe.
func markup(text string) vugu.HTML { return vugu.HTML(text) }

// address leads to a part of a lesson, or past the last lesson to the list.
func (c *Lessons) address(index, part int) string {
	keys := map[string]string{"screen": name}
	if index < len(c.shelf) {
		keys["lesson"] = c.shelf[index].Name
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
	case c.at.Lesson+1 < len(c.shelf):
		return link{"Next lesson", c.address(c.at.Lesson+1, 0)}
	default:
		return link{"All lessons", c.address(len(c.shelf), 0)}
	}
}

// FullAddress returns the address of the demo with every panel.
func (c *Lessons) FullAddress() string {
	keys, options, _ := engine.SplitLink(c.part().Demo) // It has been opened.
	delete(options, "hide")
	return "#" + engine.JoinLink(keys, options)
}
