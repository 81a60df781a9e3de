// Package data is the panel that takes the visitor's series or sequences.
package data

import (
	"strings"

	"engram/engine/display"
	"engram/engine/param"
	"engram/engine/task"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/panel/field"
	"engram/wasm/internal/settings"
	"engram/wasm/internal/upload"
)

// Kind describes the panel.
var Kind = panel.Kind{
	Name: "data", Label: "Your data", Place: panel.Side, Group: panel.Tools,
	Applies: func(env *panel.Env) bool { return env.Lab.Spec().Private() },
	New:     func(env *panel.Env) panel.Panel { return &Data{Env: env} },
}

// fewNotes is how many of the reader's notes show before the rest are folded away.
const fewNotes = 3

// Data shows the upload, and how it was read.
type Data struct {
	*panel.Env
	excerpt   string
	firstLine int // the number of the excerpt's first line
	menus     []upload.Menu

	firstNotes, moreNotes []string
	notesOpen             bool

	rows        int
	countedHash string // of the data that has so many rows
}

// Update implements [panel.Updater].
func (c *Data) Update() {
	c.excerpt, c.firstLine = c.Lab.Upload.Excerpt()
	c.menus = c.Lab.Upload.Menus()
	c.firstNotes, c.moreNotes = c.Lab.Upload.Notes, nil
	if len(c.firstNotes) > fewNotes+1 { // A fold never hides only one.
		c.firstNotes, c.moreNotes = c.firstNotes[:fewNotes], c.firstNotes[fewNotes:]
	}
	if hash := c.Lab.Spec().Get(settings.DataHash); c.Lab.Data() != "" && hash != c.countedHash {
		c.countedHash = hash
		c.rows = strings.Count(c.Lab.Data(), "\n")
	}
}

func (c *Data) isSeries() bool { return c.Task().Offers(task.Forecasts) }

func (c *Data) holdout() param.Param { return field.Of(c.Lab, "holdout") }

func (c *Data) placeholder() string {
	if c.isSeries() {
		return "month,rainfall\n2024-01,81.5\n2024-02,64.0\n…"
	}
	return "sequence,label\n0010,yes\n0111,no\n…"
}

func (c *Data) label() string {
	if c.Lab.Upload.Editable() {
		return "Or paste it here"
	}
	return "Too long to edit here. From line " + display.Count(c.firstLine) + ":"
}

// refusesUpload reports whether the lab waits for some data, and the upload is not that data.
func (c *Data) refusesUpload() bool { return c.Lab.HasOtherData() && c.Lab.NeedsData() }

// locked reports whether a menu could change a key that the link has locked.
func (c *Data) locked(menu upload.Menu) bool {
	return c.Lab.Locked(menu.Option) || c.Lab.Locked(settings.DataHash) && c.Lab.Data() != ""
}

func (c *Data) choose(menu upload.Menu, item int) {
	if item >= 0 && item < len(menu.Items) {
		c.Lab.Pick(menu.Items[item].Pick)
	}
}

func (c *Data) request() string {
	switch {
	case c.refusesUpload():
		return lab.OtherData
	case c.Lab.WantedHash() != "":
		return "This run was made with a file that is never stored or sent along. Give the same file, and it will go on."
	case c.Lab.HasOtherData() && c.Lab.Locked(settings.DataHash):
		return "The data is locked here, so this file is not used."
	case c.Lab.HasOtherData():
		return "The run on show has other data than this."
	default:
		return ""
	}
}

func (c *Data) status() string {
	source := c.Lab.Upload.Source()
	if c.Lab.Upload.Hash() != c.Lab.Spec().Get(settings.DataHash) {
		source = "the saved run"
	}
	switch {
	case c.Lab.Reading():
		return "Reading…"
	case c.Lab.Upload.Question() != "":
		return c.Lab.Upload.Question()
	case c.Lab.Data() == "":
		return ""
	case c.isSeries():
		return display.Count(c.rows) + " values from " + source + "."
	default:
		return display.Count(c.rows-1) + " different sequences from " + source + "."
	}
}

func (c *Data) showFault() {
	c.Device.SelectText("#data-text", c.Lab.Upload.FaultyLine()-c.firstLine+1, 0)
}
