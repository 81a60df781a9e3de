package ui

import (
	"time"

	"engram/chart"
	"engram/site"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
	"engram/wasm/playback"
)

// worldName is the data-name of every <x-world>. One is on screen at a time.
const worldName = "world"

// crowdedFrame is the least time between two frames on a crowded page.
const crowdedFrame = 70 * time.Millisecond

// Pointer is a press, drag or release on a figure or the world.
type Pointer struct {
	Name  string  `json:"name"`
	Phase string  `json:"phase"` // "down", "move", "up" or "cancel"
	Pick  string  `json:"pick"`  // the chart.Style.Pick of the shape under it, or ""
	X     float64 `json:"x"`     // from the surface's left, in pixels
	Y     float64 `json:"y"`
	Size  browser.Size
}

// stage keeps the canvas and the figures in step with the state.
type stage struct {
	world   World // nil where Ebiten cannot run
	sizes   map[string]browser.Size
	figures map[string]*Figure // those of the last build
	// onWorld takes the pointer on the canvas, if a component of the last build asked for it.
	onWorld func(Pointer)
	drawn   map[string]drawing
	painted painting
	marks   marks
	theme   string // any text that changes with the colours

	nextFrame  func()
	laterFrame *time.Timer // calls nextFrame
	lastTick   float64     // seconds, or 0 while at rest
	unseen     bool
	refocus    bool // the next render moves the focus to the screen's title
}

// drawing is what a figure last showed.
type drawing struct {
	key   any
	width float64
	svg   string
}

// painting is what the canvas last showed.
type painting struct {
	replay   *playback.Replay
	position float64
	size     browser.Size
	theme    string
}

func (p *Page) openStage(quietly func(func() bool), world World) {
	p.world, p.drawn = world, map[string]drawing{}
	p.nextFrame = browser.Frames(func(now float64) { quietly(func() bool { return p.tick(now) }) })
	p.laterFrame = time.AfterFunc(crowdedFrame, p.nextFrame)
}

// StartRender must come before each build of the components.
func (p *Page) StartRender() {
	p.figures, p.onWorld, p.preview, p.raceShown = map[string]*Figure{}, nil, "", nil
}

// FinishRender brings what is outside Vugu up to date.
func (p *Page) FinishRender(sizes map[string]browser.Size) {
	p.sizes = sizes
	p.mark()
	for name, figure := range p.figures {
		p.draw(name, figure, sizes[name][0])
	}
	browser.ShowFigures()
	p.showPreview()
	if p.refocus {
		p.refocus = false
		browser.Focus("#app h1")
	}
	p.nextFrame()
}

func (p *Page) draw(name string, figure *Figure, width float64) {
	last := p.drawn[name]
	if width == 0 || figure.Key != nil && figure.Key == last.key && width == last.width {
		return
	}
	svg := ""
	if drawing := figure.Draw(width); drawing != nil {
		svg = drawing.String()
	}
	if svg != last.svg {
		browser.SetFigure(name, svg)
	}
	p.drawn[name] = drawing{figure.Key, width, svg}
}

// Crowded reports whether a search at full speed has every core, or one of only
// two, so that whatever the page draws slows it down.
func (p *Page) Crowded() bool {
	return p.Lab.State == lab.Running && !p.Lab.Watching && max(p.Lab.Threads, 2) >= browser.Cores()
}

// tick moves the playhead and paints. It asks for another frame only while
// something plays in sight, and reports whether the page must render.
func (p *Page) tick(now float64) (changed bool) {
	if p.unseen {
		p.lastTick = 0
		return false
	}
	if p.lastTick != 0 {
		changed = p.Lab.Advance(min(now-p.lastTick, 0.25))
	}
	if p.lastTick = 0; p.Lab.Playing {
		if p.lastTick = now; p.Crowded() {
			p.laterFrame.Reset(crowdedFrame)
		} else {
			p.nextFrame()
		}
	}
	p.paint()
	return changed
}

func (p *Page) paint() {
	size, shown := p.sizes[worldName]
	if !shown || p.world == nil {
		return
	}
	if next := (painting{p.Lab.Replay, p.Lab.Position, size, p.theme}); next != p.painted {
		p.painted = next
		p.world.Show(next.replay, next.position, next.theme)
	}
}

func (p *Page) point(pointer Pointer) {
	pointer.Size = p.sizes[pointer.Name]
	if figure := p.figures[pointer.Name]; figure != nil && figure.Point != nil {
		figure.Point(pointer)
	} else if pointer.Name == worldName && p.onWorld != nil {
		p.onWorld(pointer)
	}
}

// mark tells the style sheet and the host what the page is doing.
func (p *Page) mark() {
	section, title := string(p.Screen), "Engram: neural networks that remember"
	if p.Screen == taskScreen {
		section, title = string(p.Lab.Spec.Task().Family), p.Lab.Spec.Task().Title+" · Engram"
	}
	if p.Screen == compareScreen {
		title = "Compare · Engram"
	}
	if at, _ := placeOf(p.Options); p.Screen == lessonsScreen && at.lesson >= 0 {
		title = site.Lessons[at.lesson].Title + " · Engram"
	}
	marks := marks{
		title: title, screen: string(p.Screen), state: string(p.state()), section: section,
		theme: p.Options["theme"], embed: p.Options["embed"], painting: p.world != nil && p.Lab.Replay != nil,
	}
	if marks != p.marks {
		p.marks = marks
		browser.SetPlace(title, section)
		for name, value := range map[string]string{
			"screen": marks.screen, "state": marks.state, "embed": marks.embed, "painting": aria(marks.painting),
		} {
			browser.Mark(name, value)
		}
		browser.SetTheme(marks.theme)
		p.readTheme()
	}
	p.announce()
}

// marks are the title and the data attributes of <html>.
type marks struct {
	title, screen, state, section, theme, embed string
	painting                                    bool
}

func (p *Page) readTheme() { p.theme = browser.Colour(string(chart.Ink)) }
