//go:build js

package main

import (
	"strconv"

	"engram/wasm/internal/browser"
)

// marks are the title and the data attributes of <html>.
type marks struct {
	title, section, screen, state, theme, embed string
	painting                                    bool // the canvas has something to show
}

// mark tells the style sheet and the host what the page is doing.
func (p *page) mark() {
	current, visit := p.app.Current()
	_, section := current.Heading()
	next := marks{
		title: p.app.Title(), section: section, screen: p.app.ScreenName(), state: string(p.app.State()),
		theme: visit.Options["theme"], embed: visit.Options["embed"],
	}
	if b := current.Bench(); b != nil && p.tab.hasCanvas && p.painter.live {
		replay, _ := b.Painting()
		next.painting = replay != nil
	}
	if next == p.marks {
		return
	}
	p.marks = next
	browser.SetPlace(next.title, next.section)
	browser.Mark("screen", next.screen)
	browser.Mark("state", next.state)
	browser.Mark("embed", next.embed)
	browser.Mark("framed", strconv.FormatBool(traits().Framed))
	browser.Mark("painting", strconv.FormatBool(next.painting))
	browser.SetTheme(next.theme)
	p.readTheme()
}
