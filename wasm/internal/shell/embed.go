package shell

import (
	"slices"
	"strings"

	"engram/wasm/internal/bench"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/share"
)

const (
	// leastFrameHeight stands in until the preview has told its own, in pixels.
	leastFrameHeight = 360
	// spareHeight makes room for a line of text that wraps in a host's column, and not in the preview.
	spareHeight = 32
)

// Embed builds a frame for a course page, beside a live preview.
type Embed struct {
	*sending
	Preview       string // the fragment that the preview must show, or "" while the dialog is closed
	PreviewHeight int    // as the preview last told it, in pixels

	options  screen.Options
	hideable []string
	fits     bool
	code     string
}

func (c *Embed) begin() {
	c.options, c.hideable = c.sharer().Embedding()
	c.options["embed"] = "1"
}

func (c *Embed) update() {
	var site string
	site, c.Preview = c.address(c.options)
	height := max(c.PreviewHeight+spareHeight, leastFrameHeight)
	c.code = share.Frame(site+"#"+c.Preview, c.app.Title(), height, c.fits)
}

func (c *Embed) groups() []panel.Group {
	return slices.DeleteFunc(slices.Clone(panel.AllGroups), func(group panel.Group) bool {
		return !slices.Contains(c.hideable, group.Name)
	})
}

// panels returns those of the task on show that can be all that a frame has.
func (c *Embed) panels() []*bench.Card {
	current, _ := c.app.Current()
	if c.app.ScreenName() != screen.Task {
		return nil
	}
	return current.Bench().Focusable()
}

// setFocus lets one panel fill the frame, or with "" none. That panel is then not hidden.
func (c *Embed) setFocus(name string) {
	c.options["focus"] = name
	for _, card := range c.panels() {
		if card.Name == name {
			c.list("hide", card.Group.Name, false)
		}
	}
}

// list puts a name on the list under an option, or takes it off.
func (c *Embed) list(option, name string, on bool) {
	names := slices.DeleteFunc(c.options.List(option), func(listed string) bool { return listed == name })
	if on {
		names = append(names, name)
	}
	c.options[option] = strings.Join(names, ",")
}

func (c *Embed) locks(key string) bool { return slices.Contains(c.options.List("lock"), key) }

func (c *Embed) setAutorun(on bool) {
	delete(c.options, "autorun")
	delete(c.options, "pace")
	if on {
		c.options["autorun"] = "1"
		c.options["pace"] = "watch"
		c.settingsOnly = true
	}
}
