//go:build js

package main

import (
	"log"
	"time"

	"engram/chart"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/draw"
	"engram/wasm/internal/widget"
	"engram/wasm/playback"
)

const (
	// crowdedFrame is the least time between two frames on a crowded page.
	crowdedFrame = 70 * time.Millisecond
	// longestTick bounds the seconds that one frame moves the playhead, as after a stall.
	longestTick = 0.25
)

// clock moves the playhead and paints the canvas, frame by frame while anything plays.
type clock struct {
	world        draw.World
	requestFrame func()
	laterFrame   *time.Timer // calls requestFrame
	lastTick     float64     // in seconds, or 0 while at rest
	theme        string      // any text that changes with the colours
	painted      painting
}

// painting is what the canvas last showed.
type painting struct {
	replay   *playback.Replay
	position float64
	size     browser.Size
	theme    string
}

// startCanvas starts Ebiten where it can run, and the clock in any case.
func (p *page) startCanvas() {
	p.clock.requestFrame = browser.Frames(func(now float64) { p.jobs <- func() { p.tick(now) } })
	p.clock.laterFrame = time.AfterFunc(crowdedFrame, p.clock.requestFrame)
	p.tab.hasCanvas = browser.HasWebGL2()
	if p.tab.hasCanvas {
		go func() {
			log.Print(p.clock.world.Run())
			p.onEvent(func() { p.tab.hasCanvas = false })
		}()
	}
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
	if p.app.Crowded() {
		p.clock.laterFrame.Reset(crowdedFrame)
	} else {
		p.clock.requestFrame()
	}
}

func (p *page) paint(b *bench.Bench) {
	size, shown := p.surfaces.Size(widget.CanvasName)
	if !shown || !p.tab.hasCanvas {
		return
	}
	replay, position := b.Painting()
	if next := (painting{replay, position, size, p.clock.theme}); next != p.clock.painted {
		p.clock.painted = next
		p.clock.world.Show(replay, position, next.theme)
	}
}

func (p *page) readTheme() { p.clock.theme = browser.Colour(string(chart.Ink)) }
