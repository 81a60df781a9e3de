package ui

import (
	"slices"
	"strings"

	"engram/engine/param"
	"engram/wasm/internal/browser"
	"engram/wasm/ui/share"
)

// leastFrameHeight stands in until the preview has told its own, in pixels.
const leastFrameHeight = 360

// EmbedDialog builds a frame for a course page, beside a live preview.
type EmbedDialog struct {
	part
	options Options
	fits    bool
}

// Init implements Vugu's life cycle.
func (c *EmbedDialog) Init() {
	c.options = Options{"embed": "1"}
	switch c.Screen {
	case taskScreen:
		c.options["hide"], c.options["tab"] = "pace,settings,inside,tools,curve,result", c.Tab
	case compareScreen:
		c.options["hide"] = "settings"
	}
}

// Compute implements Vugu's life cycle.
func (c *EmbedDialog) Compute() { c.preview = c.fragment(c.options) }

func (c *EmbedDialog) code() string {
	return share.Frame(c.site()+"#"+c.preview, c.marks.title, max(c.previewHeight, leastFrameHeight), c.fits)
}

func (c *EmbedDialog) panels() []hideable {
	return slices.DeleteFunc(slices.Clone(hideables), func(h hideable) bool {
		return c.Screen == compareScreen && !slices.Contains([]string{"title", "controls", "settings", "curve", "result"}, h.Name)
	})
}

// list puts a name on the list under an option, or takes it off.
func (c *EmbedDialog) list(option, name string, on bool) {
	names := slices.DeleteFunc(c.options.list(option), func(listed string) bool { return listed == name })
	if on {
		names = append(names, name)
	}
	c.options[option] = strings.Join(names, ",")
}

func (c *EmbedDialog) lockable() []string {
	keys := []string{"method"}
	for _, p := range c.Lab.Spec.Params() {
		if p.Kind != param.Text {
			keys = append(keys, p.Key)
		}
	}
	return keys
}

func (c *EmbedDialog) setAutorun(on bool) {
	if c.options["autorun"], c.options["pace"] = "", ""; on {
		c.options["autorun"], c.options["pace"], c.settingsOnly = "1", "watch", true
	}
}

// previewing keeps the dialog's frame in step with its choices.
type previewing struct {
	preview       string // the fragment that the last build asked for, or ""
	previewHeight int    // as the frame last told it, in pixels
}

func (p *Page) showPreview() {
	if p.preview != "" {
		browser.Preview(p.preview)
	}
}
