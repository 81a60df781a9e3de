// Package mouse lets the visitor be the mouse: they play each case of a maze by
// the network's rules and senses, and are scored as it is.
package mouse

import (
	"math/rand/v2"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/tasks/maze"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
)

// Game is the visitor's play in the maze of the mouse on show. The zero Game is
// ready for [Game.Sync].
type Game struct {
	Walked call.Walked // after the moves that the workers have answered so far
	Rounds []Round     // those that are over

	rival   *lab.Shown
	rivals  [][]maze.Attempt // in each case; nil until they are known
	maze    string
	order   []int // of the cases: shuffled, or the visitor would know where the cheese is
	moves   []float64
	playing bool
	round   int // counts every round begun, to tell a late answer
}

// Round is one case, played to its end.
type Round struct {
	Scene    engine.Scene
	Attempts []maze.Attempt
}

// Sync follows the mouse on show. In another maze the game starts again.
func (g *Game) Sync(l *lab.Lab) {
	shown := l.Shown
	if shown == g.rival {
		return
	}
	if maze := mazeOf(shown.Spec); maze != g.maze {
		*g = Game{maze: maze, round: g.round + 1}
	}
	g.rival = shown
	call.Attempts.Ask(l.Workers, shown.Subject, func(rivals [][]maze.Attempt, err error) {
		switch {
		case shown != g.rival:
		case err != nil:
			l.Fail(err)
		default:
			if g.rivals = rivals; g.order == nil {
				g.Next(l)
			}
		}
	})
}

func mazeOf(spec engine.Spec) string {
	values := []string{spec.Get("task")}
	for _, p := range spec.Params() {
		if p.World {
			values = append(values, spec.Get(p.Key))
		}
	}
	return strings.Join(values, "&")
}

// Over reports whether a round has just ended, so that its maze may be seen.
func (g *Game) Over() bool { return !g.playing && len(g.Rounds) > 0 }

// Cases returns the number of rounds in a whole game.
func (g *Game) Cases() int { return len(g.order) }

// Last returns the round that has just ended.
func (g *Game) Last() Round { return g.Rounds[len(g.Rounds)-1] }

// Watch plays the round that has just ended: the visitor's moves, or else the network's.
func (g *Game) Watch(l *lab.Lab, visitor bool) {
	if !g.Over() {
		return
	}
	scene := g.Last().Scene
	if !visitor {
		scene.Hand = nil
	}
	l.Stage(scene)
}

// Next starts the next round, or after the last a new game. The first starts
// by itself, once the cases are known.
func (g *Game) Next(l *lab.Lab) {
	if g.rivals == nil || g.playing {
		return
	}
	if len(g.Rounds) == len(g.order) {
		g.order, g.Rounds = rand.Perm(len(g.rivals)), nil
	}
	g.round++
	g.Walked, g.moves, g.playing = call.Walked{}, []float64{}, true
	g.walk(l)
}

// Move takes one step: a sum of [maze.TurnLeft], [maze.TurnRight] and [maze.Forward].
func (g *Game) Move(l *lab.Lab, move int) {
	if g.playing {
		g.moves = append(g.moves, float64(move))
		g.walk(l)
	}
}

// GiveUp stands still until every attempt has run out.
func (g *Game) GiveUp(l *lab.Lab) {
	if !g.playing {
		return
	}
	for _, attempt := range g.rivals[g.order[len(g.Rounds)]] {
		g.moves = append(g.moves, make([]float64, attempt.Limit)...)
	}
	g.walk(l)
}

func (g *Game) walk(l *lab.Lab) {
	round, moves := g.round, slices.Clone(g.moves)
	scene := engine.Scene{Case: g.order[len(g.Rounds)], Hand: &moves}
	call.Walk.Ask(l.Workers, call.Staging{Subject: g.rival.Subject, Scene: scene}, func(walked call.Walked, err error) {
		if round != g.round || !g.playing {
			return
		}
		if err != nil {
			l.Fail(err)
			return
		}
		g.Walked = walked
		// Another attempt would have begun, were there one.
		if last := walked.Attempts[len(walked.Attempts)-1]; !last.Found && last.Steps < last.Limit {
			return
		}
		steps := 0
		for _, attempt := range walked.Attempts {
			steps += attempt.Steps
		}
		moves = moves[:steps]
		g.Rounds, g.playing = append(g.Rounds, Round{scene, walked.Attempts}), false
		if l.Shown == g.rival {
			l.Stage(scene)
		}
	})
}
