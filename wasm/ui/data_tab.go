package ui

import (
	"cmp"
	"strings"

	"engram/engine/display"
	"engram/engine/tasks/series"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
	"engram/wasm/ui/tray"
)

// DataTab takes the visitor's series or sequences.
type DataTab struct {
	part
	excerpt string
	first   int // the number of the excerpt's first line

	menus                 []tray.Menu
	firstNotes, moreNotes []string

	counted string // the hash of the data that has so many rows
	rows    int
}

// Compute implements Vugu's life cycle.
func (c *DataTab) Compute() {
	c.excerpt, c.first = c.tray().Excerpt()
	c.menus = c.tray().Menus()
	c.firstNotes, c.moreNotes = c.notes()
	if hash := c.Lab.Spec.Get(lab.DataHashKey); c.Lab.Data != "" && hash != c.counted {
		c.counted, c.rows = hash, strings.Count(c.Lab.Data, "\n")
	}
}

func (c *DataTab) isSeries() bool { return c.Lab.Spec.Task().Family == series.Family }

func (c *DataTab) edit(text string) { c.tray().Edit(c.Lab, text, c.offerData) }

func (c *DataTab) placeholder() string {
	if c.isSeries() {
		return "month,rainfall\n2024-01,81.5\n2024-02,64.0\n…"
	}
	return "sequence,label\n0010,yes\n0111,no\n…"
}

func (c *DataTab) label() string {
	if c.tray().Editable() {
		return "Or paste it here"
	}
	return "Too long to edit here. From line " + display.Count(c.first) + ":"
}

// unused reports whether the lab has the data of a saved run, and the tray holds other data.
func (c *DataTab) unused() bool {
	t := c.tray()
	return t.Data != "" && !t.Pending && c.Lab.Data != "" && t.Hash() != c.Lab.Spec.Get(lab.DataHashKey)
}

// use gives the lab the tray's data, in place of the data that it has or waits for.
func (c *DataTab) use() {
	if c.hasOtherData() {
		c.runAnyway()
	} else if c.mayUse() {
		c.useData()
	}
}

func (c *DataTab) mayUse() bool {
	return (c.unused() || c.hasOtherData()) && !c.Options.Locked(lab.DataHashKey)
}

// locked reports whether a menu could change a key that the link has locked.
func (c *DataTab) locked(menu tray.Menu) bool {
	return c.Options.Locked(menu.Option) || c.Options.Locked(lab.DataHashKey) && c.Lab.Data != ""
}

func (c *DataTab) choose(menu tray.Menu, item int) {
	if !c.locked(menu) && item >= 0 && item < len(menu.Items) {
		c.tray().Choose(c.Lab, menu.Items[item].Pick, c.offerData)
	}
}

func (c *DataTab) request() string {
	switch {
	case c.hasOtherData():
		return otherData
	case tray.Wanted(c.Lab) != "":
		return "This run was made with a file that is not sent along. Give the same file, and it will go on."
	case c.unused() && c.Options.Locked(lab.DataHashKey):
		return "The data is locked here, so this file is not used."
	case c.unused():
		return "The run on show has other data than this."
	default:
		return ""
	}
}

func (c *DataTab) status() string {
	t := c.tray()
	source := cmp.Or(t.Name, "your text")
	if t.Hash() != c.Lab.Spec.Get(lab.DataHashKey) {
		source = "the saved run"
	}
	switch {
	case t.Pending:
		return "Reading…"
	case t.Question() != "":
		return t.Question()
	case c.Lab.Data == "":
		return ""
	case c.isSeries():
		return display.Count(c.rows) + " values from " + source + "."
	default:
		return display.Count(c.rows-1) + " different sequences from " + source + "."
	}
}

// fewNotes is how many of the reader's notes show before the rest are folded away.
const fewNotes = 3

// notes returns the reader's notes that show at once, and the rest. A fold never hides only one.
func (c *DataTab) notes() (first, rest []string) {
	notes := c.tray().Notes
	if len(notes) <= fewNotes+1 {
		return notes, nil
	}
	return notes[:fewNotes], notes[fewNotes:]
}

func (c *DataTab) showFault() {
	browser.SelectText("#data-text", c.tray().FaultyLine()-c.first+1, 0)
}
