//go:build js

package main

import (
	"time"

	"engram/chart"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/widget"
)

const (
	// crowdedFrame is the least time between two frames on a crowded page.
	crowdedFrame = 70 * time.Millisecond
	// standInFrame is the least time between two frames of the SVG that stands in for the canvas.
	standInFrame = 200 * time.Millisecond
	// longestTick bounds the seconds that one frame moves the playhead, as after a stall.
	longestTick = 0.25
)

// clock moves the playhead and paints the canvas, frame by frame while anything plays.
type clock struct {
	requestFrame func()
	laterFrame   *time.Timer // calls requestFrame
	lastTick     float64     // in seconds, or 0 while at rest
	lastStandIn  time.Time   // when the SVG was last drawn
	theme        string      // any text that changes with the colours
}

func (p *page) startClock() {
	p.clock.requestFrame = browser.Frames(func(now float64) { p.jobs <- func() { p.tick(now) } })
	p.clock.laterFrame = time.AfterFunc(crowdedFrame, p.clock.requestFrame)
}

// bench returns the one on show, or nil.
func (p *page) bench() *bench.Bench {
	current, _ := p.app.Current()
	return current.Bench()
}

// tick moves the playhead and paints. It asks for another frame only while something plays in sight.
func (p *page) tick(now float64) {
	b := p.bench()
	if b == nil || p.app.Unseen() {
		p.clock.lastTick = 0
		return
	}
	if p.clock.lastTick != 0 && b.Advance(min(now-p.clock.lastTick, longestTick)) {
		p.changedByItself()
	}
	p.paint(b)
	if !b.Playing() {
		p.clock.lastTick = 0
		return
	}
	p.clock.lastTick = now
	switch {
	case p.tab.hasCanvas && !p.painter.live:
		p.clock.laterFrame.Reset(standInFrame)
	case p.app.Crowded():
		p.clock.laterFrame.Reset(crowdedFrame)
	default:
		p.clock.requestFrame()
	}
}

func (p *page) paint(b *bench.Bench) {
	size, shown := p.surfaces.Size(widget.CanvasName)
	if !shown || !p.tab.hasCanvas {
		return
	}
	replay, position := b.Painting()
	next := painting{replay, position, size, p.clock.theme}
	if p.painter.live {
		p.painter.paint(next)
	} else {
		p.standIn(next)
	}
}

// standIn paints while the canvas is not live. The canvas's program is sent for only once there
// is a replay, so that it takes no time from the worker's start. Nothing is drawn before a search's
// first report is on the page, since either kind of drawing would hold that up on a slow processor.
func (p *page) standIn(next painting) {
	if p.awaitsFirstReport() || len(p.tab.waiting) > 0 {
		return
	}
	if next.replay != nil {
		browser.StartCanvas()
	}
	if p.app.ScreenName() == screen.Home {
		next.replay, next.position = nil, 0 // The first screen's own film plays on.
	}
	if next == p.painter.painted {
		return
	}
	if wait := standInFrame - time.Since(p.clock.lastStandIn); wait > 0 {
		p.clock.laterFrame.Reset(wait)
		return
	}
	p.painter.paint(next)
	p.clock.lastStandIn = time.Now()
}

func (p *page) readTheme() { p.clock.theme = browser.Colour(string(chart.Ink)) }
