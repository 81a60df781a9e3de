package ui

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"engram/chart"
	"engram/engine"
	"engram/engine/study"
	"engram/wasm/call"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/race"
)

const raceLegend = study.Legend + " Luck alone gives a p below 0.05 one time in twenty."

// RaceView is a race's controls and standings. One fits on a screen.
type RaceView struct {
	part
	Race  *race.Race
	Shows func(panel string) bool // takes controls, curve (both charts) or result (the tables)

	board  *call.Board // nil before any run has ended
	claims []race.Claim
	row    int // of the run to play
	seed   uint64
}

// Compute implements Vugu's life cycle.
func (c *RaceView) Compute() {
	c.raceShown, c.board, c.claims = c.Race, c.Race.Board(), c.Race.Claims()
	if c.row >= len(c.rows()) {
		c.row = 0
	}
}

// act starts, pauses or resumes the race.
func (c *RaceView) act() {
	if c.ordered = false; c.Race.State == lab.Running {
		c.Race.Pause()
	} else {
		c.startRace(c.Race)
	}
}

func (c *RaceView) action() string {
	switch c.Race.State {
	case lab.Running:
		return "Pause"
	case lab.Paused:
		return "Resume"
	default:
		return "Race"
	}
}

func (c *RaceView) idle() bool {
	return c.Race.State == lab.Done || c.Race.Fault != "" && !c.Race.Busy()
}

func (c *RaceView) extend() {
	c.readyRace(c.Race)
	c.Race.Extend()
	c.writeRaceAddress(false)
}

func (c *RaceView) chooseBoard(title string) {
	c.Race.Choose(title)
	c.writeRaceAddress(false)
}

func (c *RaceView) waiting() string {
	if c.Race.Busy() {
		return "The charts appear when the first run ends."
	}
	return "Press Race. Or drop study files here, yours or a whole class's, to pool their runs."
}

func (c *RaceView) rows() []study.Row {
	if c.board == nil {
		return nil
	}
	return c.board.Race.Rows
}

// caption names the task, with the physics and whatever else sets its race apart.
func (c *RaceView) caption() string {
	_, apart, _ := strings.Cut(c.board.Race.Title, " ")
	return strings.TrimSuffix(c.board.Race.Task.Title+" · "+apart, " · ")
}

func (c *RaceView) notes() string { return strings.Join(c.Race.Notes(), " ") }

func (c *RaceView) drawSolved(width float64) *chart.SVG { return c.board.Race.SolvedChart(width) }

func (c *RaceView) drawScores(width float64) *chart.SVG { return c.board.Race.ScoreChart(width) }

func (c *RaceView) pick(pointer Pointer) {
	if row, seed, found := strings.Cut(pointer.Pick, ":"); found && pointer.Phase == "up" {
		c.row, _ = strconv.Atoi(row)
		c.chooseSeed(seed)
		c.play()
	}
}

func (c *RaceView) chooseSeed(seed string) { c.seed, _ = strconv.ParseUint(seed, 10, 64) }

// chosenSeed is the seed in the menu: the one picked, if the row has it.
func (c *RaceView) chosenSeed() uint64 {
	runs := c.rows()[c.row].Runs
	for _, run := range runs {
		if run.Seed == c.seed {
			return c.seed
		}
	}
	return runs[0].Seed
}

func (c *RaceView) describe(run study.Run) string {
	return fmt.Sprintf("seed %d: %s", run.Seed, c.board.Race.Outcome(run))
}

// play opens the chosen run on its task's screen.
func (c *RaceView) play() {
	if c.row >= len(c.rows()) {
		return
	}
	line, here := c.Race.Find(c.row, c.chosenSeed())
	if line == "" {
		return
	}
	c.writeRaceAddress(false) // without autorun, so that Back leaves a pause alone
	_, home, _ := strings.Cut(browser.Address(), "#")
	var result engine.Result
	if !here || json.Unmarshal([]byte(line), &result) != nil {
		c.openFile("the run", line, func() { c.raceHome = home })
		return
	}
	if result.Spec.NeedsData() {
		result.Data = c.Race.Data
	}
	if result.Model == nil {
		c.Lab.OpenSaved(call.Opened{Result: result, Claimed: result.Digest})
	} else {
		c.Lab.OpenResult(result, lab.Trained)
	}
	c.showLab()
	c.raceHome = home
}

// command returns the lines that run the race on the visitor's file, as it was read here.
func (c *RaceView) command() string { return c.Race.Plan.Command(c.readOptions(c.Race.Plan.Rows[0])) }

func (c *RaceView) fileName(ending string) string {
	return "engram-" + c.board.Race.Task.Name + "-race" + ending
}

func (c *RaceView) saveStudy() {
	browser.Download(c.fileName(".jsonl"), "application/jsonl", c.Race.Study())
}

func (c *RaceView) export(form call.Form, mediaType string) {
	name := c.fileName(string(form))
	c.Race.Export(form, func(text string) { browser.Download(name, mediaType, text) })
}
