// Package papers is the screen that lists every figure, equation and table of the two
// papers, each with a demo. A table has our stored results beside the published ones.
package papers

import (
	"maps"

	"engram/engine"
	stored "engram/engine/papers"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/share"
)

const (
	name  = "papers"
	title = "The papers"
)

// Kind describes the screen.
var Kind = screen.Kind{Name: name, New: newPapers}

// Papers is the screen.
type Papers struct {
	page    screen.Page
	options screen.Options
	papers  []paper
}

// A paper is a citation, and what the paper shows.
type paper struct {
	Title, Citation string
	DOI             string // "" if the paper prints none
	Verdict         string // how far we reproduce it
	Exhibits        []exhibit
	Tables          []stored.Table
}

// An exhibit is a figure, an equation or a definition.
type exhibit struct {
	Label string
	Says  string // what it is in the paper
	Demo  string // the keys of a link
	Shows string // what to look at in the demo
}

func newPapers(page screen.Page) screen.Screen {
	return &Papers{page: page, papers: []paper{montana(), whitley}}
}

// Open implements [screen.Screen].
func (c *Papers) Open(visit screen.Visit) error {
	for key := range visit.Keys {
		return &engine.InputError{Key: key, Message: "does not apply to the papers"}
	}
	c.options = visit.Options
	c.page.Enter(c, visit)
	return nil
}

// Update implements [screen.Screen].
func (c *Papers) Update() {}

// Heading implements [screen.Screen]. The list of lessons leads here.
func (c *Papers) Heading() (string, string) { return title, "lessons" }

// Bench implements [screen.Screen].
func (c *Papers) Bench() *bench.Bench { return nil }

// Activity implements [screen.Screen].
func (c *Papers) Activity() screen.Activity { return nil }

// Offer implements [screen.Sharer].
func (c *Papers) Offer(share.Wish) share.Offer {
	fragment := func(page map[string]string) string {
		page = maps.Clone(page)
		page["screen"] = name
		return engine.JoinLink(nil, page)
	}
	return share.Offer{Fragment: fragment, Promise: "It opens this list."}
}

// Embedding implements [screen.Sharer].
func (c *Papers) Embedding() (options screen.Options, hideable []string) {
	return screen.Options{}, []string{"title"}
}

// address leads to a demo, and keeps the page's lasting options.
func (c *Papers) address(demo string) string {
	keys, page, _ := engine.SplitLink(demo) // A test opens every demo.
	maps.Copy(page, c.options.Lasting())
	return "#" + engine.JoinLink(keys, page)
}

// raceOf returns the link that runs a row again on the Compare screen.
func raceOf(row stored.Row) string {
	race := "screen=compare&autorun=1&seeds=" + row.Seeds
	if row.Rival == "" {
		return race + "&" + row.Keys
	}
	keys := map[string]string{}
	for prefix, link := range map[string]string{"1.": row.Keys, "2.": row.Rival} {
		own, _, _ := engine.SplitLink(link)
		for key, value := range own {
			if key != "task" { // The rows of a race share their task.
				key = prefix + key
			}
			keys[key] = value
		}
	}
	return race + "&" + engine.JoinLink(keys, nil)
}

func cellsOf(table stored.Table, row stored.Row) []string { return table.Cells(row, stored.Stored()) }
