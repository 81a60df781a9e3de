package ui

import (
	"maps"
	"strings"

	"engram/engine"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/race"
)

const compareScreen Screen = "compare"

// racing is the page's races. They outlast their screens, so that a visitor can
// play one run and come back.
type racing struct {
	races     map[string]*race.Race // by the keys that a lesson gave, or "" for the Compare screen's
	raceQueue *race.Queue
	raceShown *race.Race // that of the last build, or nil
	raceHome  string     // the address of the race whose run is on the task's screen, or ""
}

// raceOf returns the race of some link keys, the same one each time. They are
// the program's own, so a fault in them is a panic.
func (p *Page) raceOf(link string) *race.Race {
	if p.races == nil {
		p.races, p.raceQueue = map[string]*race.Race{}, &race.Queue{Workers: p.Workers}
	}
	if p.races[link] == nil {
		keys := link
		if link == "" {
			keys = race.Shelves[0].Studies[0].Link
		}
		plan, err := race.ParseLink(keys)
		if err != nil {
			panic(err)
		}
		p.races[link] = race.New(plan, p.raceQueue, p.Lab.Fail)
	}
	return p.races[link]
}

// ownRace returns the Compare screen's race.
func (p *Page) ownRace() *race.Race { return p.raceOf("") }

// openCompare shows the race of a link. With no keys, it shows the last one.
func openCompare(p *Page, keys map[string]string, options Options) error {
	if len(keys) > 0 {
		plan, err := race.Parse(keys)
		if err != nil {
			return err
		}
		p.ownRace().Open(plan)
	}
	p.Lab.Dismiss()
	if p.enterCompare(options); len(keys) == 0 {
		p.writeRaceAddress(false)
	}
	if options["autorun"] == "1" {
		p.ordered = false
		p.startRace(p.ownRace())
	}
	return nil
}

func (p *Page) enterCompare(options Options) {
	p.Lab.Pause()
	p.Lab.Playing = false
	p.enter(compareScreen, options)
}

// startRace starts or resumes a race.
func (p *Page) startRace(r *race.Race) {
	p.readyRace(r)
	r.Start()
}

func (p *Page) readyRace(r *race.Race) {
	p.Lab.Dismiss()
	r.Threads = p.threads()
	if data := p.dataFor(r.Plan.Rows[0]); data != "" {
		r.Data = data
	}
	p.holdRaces()
}

// holdRaces rests the races while the page is out of sight, unless its parent started them.
func (p *Page) holdRaces() {
	for _, r := range p.races {
		r.Hold(p.unseen && !p.ordered)
	}
}

// orderedRace returns the race that the parent window's orders go to, or nil.
func (p *Page) orderedRace() *race.Race {
	switch p.Screen {
	case compareScreen:
		return p.ownRace()
	case lessonsScreen:
		return p.raceShown
	default:
		return nil
	}
}

// obeyRace reports whether an order was one for a race.
func (p *Page) obeyRace(r *race.Race, order string) bool {
	switch order {
	case "run":
		p.ordered = true
		p.startRace(r)
	case "pause":
		r.Pause()
	case "reset":
		r.Reset()
	default:
		return false
	}
	return true
}

// state is what the page is doing: that of the race on show, unless the lab has more to tell.
func (p *Page) state() lab.State {
	switch r := p.raceShown; {
	case r == nil:
		return p.Lab.State
	case p.Lab.Trouble != "" && !r.Busy():
		return lab.Failed
	case p.Screen == compareScreen || r.State != lab.Ready:
		return r.State
	default:
		return p.Lab.State
	}
}

func raceFragment(keys map[string]string, options Options) string {
	page := Options{"screen": string(compareScreen)}
	maps.Copy(page, options)
	return engine.JoinLink(keys, page)
}

// writeRaceAddress puts the Compare screen's race into the address.
func (p *Page) writeRaceAddress(push bool) {
	if p.Screen == compareScreen {
		browser.SetAddress(raceFragment(p.ownRace().Plan.Keys(), p.Options.lasting()), push)
	}
}

// readStudy pools a study's file. On the Compare screen, a saved result is a study of one run.
func readStudy(p *Page, name, text string) bool {
	if p.Screen != compareScreen && !strings.HasSuffix(strings.ToLower(name), ".jsonl") && strings.Count(text, `{"format":`) < 2 {
		return false
	}
	p.Lab.Dismiss()
	p.ownRace().AddFile(name, text, func() {
		arriving := p.Screen != compareScreen
		if arriving {
			p.enterCompare(p.Options.lasting())
		}
		p.writeRaceAddress(arriving)
	})
	return true
}
