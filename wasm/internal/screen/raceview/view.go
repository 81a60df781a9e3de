// Package raceview shows a race's controls and standings, on the Compare screen and in lessons.
package raceview

import (
	"slices"
	"strings"

	"engram/chart"
	"engram/engine/input"
	"engram/engine/study"
	"engram/engine/tasks/series"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/race"
	"engram/wasm/internal/screen"
)

const legend = study.Legend + " Luck alone gives a p below 0.05 one time in twenty."

// View is a race, and the component that shows it.
type View struct {
	Race *race.Race
	// Hidden may have "controls", "curve" for both charts, and "result" for the tables.
	Hidden []string

	page        screen.Page
	board       *call.Board // nil before any run has ended
	claims      []race.Claim
	row         int // of the run to play
	seed        uint64
	commandOpen bool
}

// New returns the view of a race that has not started.
func New(page screen.Page, plan race.Plan) *View {
	return &View{page: page, Race: race.New(plan, page.Workers(), page.Requests(), page.Fail)}
}

// Update brings the race up to date.
func (c *View) Update() {
	c.Race.Threads = c.page.Threads()
	c.Race.Memory = c.page.Memory()
	c.Race.Update()
	c.board = c.Race.Board()
	c.claims = c.Race.Claims()
	if c.row >= len(c.rows()) {
		c.row = 0
	}
}

// Activity returns the race as something that a link or a host can run.
func (c *View) Activity() screen.Activity { return raceActivity{c.Race, c} }

type raceActivity struct {
	*race.Race
	view *View
}

func (a raceActivity) State() activity.State { return a.Race.State }

func (a raceActivity) Run() {
	a.view.prepare()
	a.Start()
}

// prepare gives the race what it needs from the page: workers, and the visitor's data.
func (c *View) prepare() {
	c.page.Starting()
	c.Update()
	spec := c.Race.Plan.Rows[0]
	if l := c.page.Tasks().Lab(spec.Get("task")); l != nil && l.DataFor(spec) != "" {
		c.Race.Data = l.DataFor(spec)
	}
}

// ReadOptions returns how the visitor's file was read for the race, if it is on this page.
func (c *View) ReadOptions() input.Options {
	spec := c.Race.Plan.Rows[0]
	if l := c.page.Tasks().Lab(spec.Get("task")); l != nil {
		return l.ReadOptions(spec)
	}
	return input.Options{}
}

func (c *View) shows(group string) bool { return !slices.Contains(c.Hidden, group) }

// act starts, pauses or resumes the race.
func (c *View) act() {
	switch {
	case c.Race.State == activity.Running:
		c.Race.Pause()
	case !c.idle():
		c.Activity().Run()
	}
}

func (c *View) action() string {
	switch c.Race.State {
	case activity.Running:
		return "Pause"
	case activity.Paused:
		return "Resume"
	default:
		return "Race"
	}
}

// idle reports whether there is nothing to start.
func (c *View) idle() bool {
	return c.Race.State == activity.Done || c.Race.Fault != "" && !c.Race.Busy()
}

func (c *View) extend() {
	c.prepare()
	c.Race.Extend()
	c.page.Rewrite(false)
}

func (c *View) chooseBoard(title string) {
	c.Race.Choose(title)
	c.page.Rewrite(false)
}

func (c *View) waiting() string {
	if c.Race.Busy() {
		return "The charts appear when the first run ends."
	}
	return "Press Race. Or drop study files here, yours or a whole class's, to pool their runs."
}

func (c *View) rows() []study.Row {
	if c.board == nil {
		return nil
	}
	return c.board.Race.Rows
}

// solves reports whether the task is one that a run can solve sooner or later.
func (c *View) solves() bool { return c.board.Race.Task.Family != series.Family }

// caption names the task, with the physics and whatever else sets its race apart.
func (c *View) caption() string {
	_, apart, _ := strings.Cut(c.board.Race.Title, " ")
	return strings.TrimSuffix(c.board.Race.Task.Title+" · "+apart, " · ")
}

func (c *View) notes() string { return strings.Join(c.Race.Notes(), " ") }

func (c *View) drawSolved(width float64) *chart.SVG {
	if c.board == nil {
		return nil
	}
	return c.board.Race.SolvedChart(width)
}

func (c *View) drawScores(width float64) *chart.SVG {
	if c.board == nil {
		return nil
	}
	return c.board.Race.ScoreChart(width)
}

func (c *View) fileName(ending string) string {
	return "engram-" + c.board.Race.Task.Name + "-race" + ending
}

func (c *View) saveStudy() {
	if c.board != nil {
		c.page.Device().Download(c.fileName(".jsonl"), "application/jsonl", c.Race.Study())
	}
}

func (c *View) export(form call.Form, mediaType string) {
	if c.board != nil {
		name := c.fileName(string(form))
		c.Race.Export(form, func(text string) { c.page.Device().Download(name, mediaType, text) })
	}
}
