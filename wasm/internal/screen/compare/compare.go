// Package compare is the screen on which settings race over many seeds.
package compare

import (
	"encoding/json"
	"maps"
	"strings"

	"engram/engine"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/race"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/screen/raceview"
	"engram/wasm/internal/share"
)

const name = "compare"

// Kind describes the screen.
var Kind = screen.Kind{Name: name, New: newCompare}

// Compare is the screen.
type Compare struct {
	View    *raceview.View
	Form    *Form
	page    screen.Page
	options screen.Options
	address string // the one that it was last on show at

	study   race.Study   // the ready-made study that the plan is, if any
	planned *engine.Spec // tells when the plan's rows have changed
}

func newCompare(page screen.Page) screen.Screen {
	plan, err := race.ParseLink(race.Shelves[0].Studies[0].Link)
	if err != nil {
		panic(err) // The link is the program's own.
	}
	view := raceview.New(page, plan)
	return &Compare{page: page, View: view, Form: &Form{page: page, Race: view.Race}}
}

// Open implements [screen.Screen]. A link with no keys shows the last race.
func (c *Compare) Open(visit screen.Visit) error {
	if visit.Returns(c.address) {
		c.enter(visit)
		return nil
	}
	plan := c.View.Race.Plan
	if len(visit.Keys) > 0 {
		var err error
		plan, err = race.Parse(visit.Keys)
		if err != nil {
			return err
		}
	}
	if len(visit.Keys) > 0 || visit.Options.HasLocks() || c.View.Race.HasLocks() {
		c.View.Race.Open(plan, visit.Options.List("lock"))
	}
	c.enter(visit)
	if len(visit.Keys) == 0 {
		c.page.Rewrite(false)
	}
	if visit.Options["autorun"] == "1" {
		c.View.Update()
		c.page.Autorun()
	}
	return nil
}

func (c *Compare) enter(visit screen.Visit) {
	c.options = visit.Options
	c.View.Hidden = visit.Options.List("hide")
	c.Form.open = c.View.Race.State == activity.Ready && !visit.Options.Embedded()
	c.page.Enter(c, visit)
}

// Update implements [screen.Screen].
func (c *Compare) Update() {
	_, visit := c.page.Current()
	c.address = visit.Address
	c.View.Update()
	c.Form.update()
	if plan := c.View.Race.Plan; c.planned != &plan.Rows[0] {
		c.planned = &plan.Rows[0]
		c.study = plan.Study()
	}
}

// Heading implements [screen.Screen].
func (c *Compare) Heading() (title, section string) { return "Compare", name }

// Bench implements [screen.Screen].
func (c *Compare) Bench() *bench.Bench { return nil }

// Activity implements [screen.Screen].
func (c *Compare) Activity() screen.Activity { return c.View.Activity() }

// Keys implements [screen.Writer].
func (c *Compare) Keys() map[string]string {
	keys := c.View.Race.Plan.Keys()
	keys["screen"] = name
	return keys
}

// Offer implements [screen.Sharer].
func (c *Compare) Offer(share.Wish) share.Offer {
	plan := c.View.Race.Plan
	offer := share.Offer{
		Runs: true, Lockable: plan.Lockable(), Command: plan.Command(engine.PublicOptions(c.View.ReadOptions())),
		Promise: "It runs this race again, seed for seed. To send the runs themselves, save the study as JSONL.",
	}
	offer.Fragment = func(page map[string]string) string {
		page = maps.Clone(page)
		page["screen"] = name
		return engine.JoinLink(plan.AllKeys(), page)
	}
	if plan.Rows[0].Private() {
		offer.Privacy = share.DataStaysHere
	}
	return offer
}

// Embedding implements [screen.Sharer].
func (c *Compare) Embedding() (options screen.Options, hideable []string) {
	return screen.Options{"hide": "settings"}, []string{"title", "controls", "settings", "curve", "result"}
}

// Receive implements [screen.Receiver]. It pools a study's file. While this screen is on
// show, a saved result is a study of one run.
func (c *Compare) Receive(file screen.File) bool {
	current, visit := c.page.Current()
	onShow := current == screen.Screen(c)
	isStudy := file.Ending() == ".jsonl" || strings.Count(file.Text, `{"format":`) >= 2
	if !onShow && (!isStudy || visit.Options.HasLocks() || visit.Options.Embedded()) {
		return false
	}
	c.page.Dismiss()
	if !onShow && c.View.Race.HasLocks() { // They were those of an earlier link.
		c.View.Race.Open(c.View.Race.Plan, nil)
	}
	c.View.Race.AddFile(file.Name, file.Text, c.showPooled)
	return true
}

// showPooled comes to this screen once a file's runs are in the standings, unless the
// visitor has followed a link with locks meanwhile.
func (c *Compare) showPooled() {
	switch current, visit := c.page.Current(); {
	case current == screen.Screen(c):
		c.page.Rewrite(false)
	case !visit.Options.HasLocks():
		c.enter(screen.Visit{Options: visit.Options.Lasting()})
		c.page.Rewrite(true)
	}
}

// UpdateOffScreen implements [screen.Background]. A race goes on while the visitor plays one of its runs.
func (c *Compare) UpdateOffScreen() { c.View.Race.Update() }

// draft is what the screen keeps over a reload.
type draft struct {
	Race    json.RawMessage `json:"race"`
	Address string          `json:"address"`
}

// Draft implements [screen.Keeper].
func (c *Compare) Draft() any { return draft{c.View.Race.Draft(), c.address} }

// Restore implements [screen.Keeper].
func (c *Compare) Restore(text json.RawMessage) {
	var saved draft
	if json.Unmarshal(text, &saved) == nil {
		c.View.Race.Restore(saved.Race)
		c.address = saved.Address
	}
}

// choose opens a ready-made study.
func (c *Compare) choose(link string) {
	if plan, err := race.ParseLink(link); err == nil && !c.View.Race.HasLocks() {
		c.page.Dismiss()
		c.View.Race.Open(plan, nil)
		c.page.Rewrite(false)
	}
}

func (c *Compare) question() string {
	if c.study.Question == "" {
		return c.View.Race.Plan.Task().Summary
	}
	return c.study.Question
}
