// Package mouse lets the visitor be the mouse: they play each case of a maze by the
// network's rules and senses, and are scored as it is.
package mouse

import (
	"math/rand/v2"
	"slices"

	"engram/engine"
	"engram/engine/tasks/maze"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/request"
	"engram/wasm/internal/settings"
)

// Game is the visitor's play in one maze. Its exported fields outlast a reload.
type Game struct {
	World   string    // the settings.WorldID of the maze
	Order   []int     // of the cases: shuffled, or the visitor would know where the cheese is
	Rounds  []Round   // those that are over
	Playing bool      // a round is under way
	Moves   []float64 // of that round

	walked call.Walked      // after the moves that the workers have answered so far
	rivals [][]maze.Attempt // how the mouse on show fares in each case; nil while that is unknown
	limits []int            // the steps of each attempt
}

// Round is one case, played to its end.
type Round struct {
	Scene    engine.Scene
	Attempts []maze.Attempt
}

// follow catches up with the mouse on show. In another maze the game starts again.
func (g *Game) follow(l *lab.Lab) {
	shown := l.Shown()
	if world := settings.WorldID(shown.Spec); world != g.World {
		*g = Game{World: world}
	}
	g.rivals = request.Ask(l.Requests, call.Attempts, shown.Subject, shown.ID).Value
	if g.rivals == nil {
		return
	}
	if !g.fitsMaze() {
		*g = Game{World: g.World, rivals: g.rivals}
		g.Next()
	}
	g.limits = nil
	for _, attempt := range g.rivals[0] {
		g.limits = append(g.limits, attempt.Limit)
	}
	if g.Playing {
		g.walk(l)
	}
}

// fitsMaze is false before the first round, and for a stored game that is damaged or has other cases.
func (g *Game) fitsMaze() bool {
	begun := len(g.Rounds)
	if g.Playing {
		begun++
	}
	isUnknown := func(index int) bool { return index < 0 || index >= len(g.rivals) }
	isMisfit := func(round Round) bool {
		return isUnknown(round.Scene.Case) || len(round.Attempts) > len(g.rivals[round.Scene.Case])
	}
	return begun > 0 && begun <= len(g.Order) && len(g.Order) == len(g.rivals) &&
		!slices.ContainsFunc(g.Order, isUnknown) && !slices.ContainsFunc(g.Rounds, isMisfit)
}

// walk has the moves made, and ends the round if they end its last attempt.
func (g *Game) walk(l *lab.Lab) {
	moves := g.Moves
	scene := engine.Scene{Case: g.Order[len(g.Rounds)], Hand: &moves}
	// The network only watches, so the answer depends on the maze and the moves alone.
	answer := request.Ask(l.Requests, call.Walk, call.Staging{Subject: l.Shown().Subject, Scene: scene}, g.World, scene)
	if !answer.OK() {
		return
	}
	g.walked = answer.Value
	attempts := g.walked.Attempts
	// If this attempt were over, the next would have begun.
	if last := attempts[len(attempts)-1]; !last.Found && last.Steps < last.Limit {
		return
	}
	steps := 0
	for _, attempt := range attempts {
		steps += attempt.Steps
	}
	moves = moves[:steps]
	g.Rounds = append(g.Rounds, Round{scene, attempts})
	g.Playing = false
	l.Stage(scene)
}

// Over reports whether a round has just ended, so that its maze may be seen.
func (g *Game) Over() bool { return !g.Playing && len(g.Rounds) > 0 }

func (g *Game) lastRound() Round { return g.Rounds[len(g.Rounds)-1] }

// Next starts the next round, or after the last a new game.
func (g *Game) Next() {
	if g.rivals == nil || g.Playing {
		return
	}
	if len(g.Rounds) == len(g.Order) {
		g.Order = rand.Perm(len(g.rivals))
		g.Rounds = nil
	}
	g.walked = call.Walked{}
	g.Moves = []float64{}
	g.Playing = true
}

// Move takes one step: a sum of [maze.TurnLeft], [maze.TurnRight] and [maze.Forward].
func (g *Game) Move(move int) {
	if g.Playing {
		g.Moves = append(g.Moves, float64(move))
	}
}

// GiveUp stands still until every attempt has run out.
func (g *Game) GiveUp() {
	for _, limit := range g.limits {
		for range limit {
			g.Move(0)
		}
	}
}
