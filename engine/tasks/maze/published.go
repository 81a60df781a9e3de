package maze

import (
	"fmt"
	"slices"
	"strings"

	"engram/engine/display"
	"engram/engine/param"
	"engram/engine/task"
)

// Family is the family of the maze tasks.
const Family task.Family = "maze"

// Published returns the paper's six mazes. Their shapes are reconstructed from its text.
func Published() []task.Definition {
	return []task.Definition{
		tMazeSignal.definition(),
		tMazeCounting.definition(),
		manyBranch.definition(),
		tMazeExploration.definition(),
		doubleTMaze.definition(),
		threeBranch.definition(),
	}
}

// tMazeSignal is §4.4.
var tMazeSignal = signalMaze{
	info: newInfo("t-maze-signal", "T-maze with a signal",
		"A gap in the wall shows which way to turn, and the mouse must remember it to the end of a long corridor."),
	cheeseRow: 0, roomDepth: 1, roomReach: 5, limit: 40,
}

// tMazeCounting is §4.5.
var tMazeCounting = signalMaze{
	info: newInfo("t-maze-counting", "T-maze with counting",
		"The mouse must remember the signal, and count three steps into an open room before it turns."),
	cheeseRow: 3, roomDepth: 7, roomReach: 9, limit: 50,
}

// manyBranch is §4.6.
var manyBranch = fixedMaze{
	info: newInfo("many-branch", "Many branches",
		"The cheese is in one of ten side passages, and the mouse must search them without walking to their ends."),
	drawing: `
		###############
		#...C.....C...#
		#######.#######
		#...C.....C...#
		#######.#######
		#...C.....C...#
		#######.#######
		#...C.....C...#
		#######.#######
		#...C.....C...#
		#######.#######
		#######^#######
		###############`,
	caseNames: []string{
		"Fifth branch, left", "Fifth branch, right",
		"Fourth branch, left", "Fourth branch, right",
		"Third branch, left", "Third branch, right",
		"Second branch, left", "Second branch, right",
		"First branch, left", "First branch, right",
	},
	limits:  []int{110},
	optimum: 315,
}

// tMazeExploration is §4.7.
var tMazeExploration = fixedMaze{
	info: newInfo("t-maze-exploration", "T-maze exploration",
		"The mouse must search for the cheese once, and then go straight to it on two more attempts."),
	drawing: `
		#########
		#C.....C#
		####.####
		####.####
		####.####
		####^####
		#########`,
	caseNames: []string{"Cheese on the left", "Cheese on the right"},
	limits:    []int{20, 20, 10},
	optimum:   47,
}

// doubleTMaze is §4.8.
var doubleTMaze = fixedMaze{
	info: newInfo("double-t-maze", "Double T-maze",
		"The mouse must find the cheese beyond two junctions, and remember the way on two more attempts."),
	drawing: `
		#########
		#C#####C#
		#.#####.#
		#.#####.#
		#.......#
		#.##.##.#
		#.##.##.#
		#.##.##.#
		####^####
		#########`,
	caseNames: []string{"Cheese on the left", "Cheese on the right"},
	limits:    []int{35, 15, 15},
	optimum:   71,
}

// threeBranch is §4.9.
var threeBranch = fixedMaze{
	info: newInfo("three-branch", "Three branches",
		"The mouse must search three branches once, and remember which held the cheese on two more attempts."),
	drawing: `
		#########
		####C####
		####.####
		####.####
		#C.....C#
		####.####
		####.####
		####^####
		#########`,
	caseNames: []string{"Cheese ahead", "Cheese on the left", "Cheese on the right"},
	limits:    []int{30, 7, 7},
	optimum:   69,
}

func newInfo(name, title, summary string) task.Info {
	return task.Info{
		Name: name, Title: title, Summary: summary, Family: Family, Method: "senn", Measure: "Penalty",
		TraceOpening: "case,attempt,step,",
	}
}

// A fixedMaze is a task with one grid and no keys.
type fixedMaze struct {
	info      task.Info
	drawing   string   // in the notation of text.go
	caseNames []string // one for each cheese, in reading order
	limits    []int    // the steps that each attempt may take
	optimum   int      // what lowerBound returns, which a real mouse can reach
}

func (m fixedMaze) definition() task.Definition {
	return task.Definition{Info: m.info, Builder: task.BuildWith(m.build)}
}

func (m fixedMaze) build(param.Values, string) (*Trial, error) {
	grids, err := parse(m.drawing)
	if err != nil {
		return nil, err
	}
	t := &Trial{knownBound: m.optimum}
	for i, goal := range grids[0].cheeses {
		t.courses = append(t.courses, newCourse(m.caseNames[i], grids[0], goal, m.limits))
	}
	return t, nil
}

const (
	corridorKey = "corridor"

	// testCorridor is the length of the corridor in a signal maze's test (§4.4.4).
	testCorridor = 10_000
	// paperCorridor is the longest corridor that the paper's step limits allow for.
	paperCorridor = 30
)

// A signalMaze is a task from the family of §4.4.1. The mouse starts at the foot of
// a corridor that opens into a room. A gap in the wall beside the corridor's second
// square signals the side of the room on which the cheese lies.
type signalMaze struct {
	info      task.Info
	cheeseRow int // the paper's N: the rows from the room's first to the cheese
	roomDepth int // K: the rows in the room
	roomReach int // M: the room's squares to each side of the corridor
	limit     int // the steps allowed, for a corridor of up to paperCorridor
}

func (m signalMaze) definition() task.Definition {
	return task.Definition{
		Info: m.info,
		Params: []param.Param{{
			Key: corridorKey, Label: "Corridors", Kind: param.Integers, Default: "5,15,30",
			TrainingOnly: true, // Every length has the same test.
			Min:          3, Max: testCorridor, MinItems: 1, MaxItems: 8,
			Help: "The lengths of the corridors, in squares. Each is tried with the cheese on either side.",
		}},
		Builder: task.BuildWith(m.build),
	}
}

func (m signalMaze) build(values param.Values, _ string) (*Trial, error) {
	t := &Trial{testCourses: func() []*course { return m.courses(testCorridor) }}
	for _, length := range values.Ints(corridorKey) {
		t.courses = append(t.courses, m.courses(length)...)
	}
	// The signal shows the way, so a mouse need not waste a step.
	t.knownBound = shortestPaths(t.courses)
	return t, nil
}

// courses returns the two cases of one length of corridor.
func (m signalMaze) courses(length int) []*course {
	middle := m.roomReach + 1
	sideWall := strings.Repeat("#", middle)
	wallRow := sideWall + "#" + sideWall
	corridorRow := sideWall + "." + sideWall
	roomRow := "#" + strings.Repeat(".", 2*m.roomReach+1) + "#"
	rows := slices.Concat(
		[]string{wallRow},
		slices.Repeat([]string{roomRow}, m.roomDepth),
		slices.Repeat([]string{corridorRow}, length),
		[]string{wallRow},
	)

	start := pose{point: point{middle, m.roomDepth + length}}
	limits := []int{m.limit + max(0, length-paperCorridor)}
	withCheeseOn := func(side string, dx int) *course {
		gap := point{middle + dx, start.y - 1}
		goal := point{middle + dx*(m.roomReach-1), m.roomDepth - m.cheeseRow}
		g := &grid{rows: marked(rows, gap, floor), start: start, cheeses: []point{goal}}
		name := fmt.Sprintf("Corridor of %s, %s", display.Count(length), side)
		return newCourse(name, g, goal, limits)
	}
	return []*course{withCheeseOn("left", -1), withCheeseOn("right", 1)}
}
