package maze

import (
	"fmt"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/param"
	"engram/engine/task"
)

const (
	corridorKey = "corridor"
	attemptsKey = "attempts"
	textKey     = "maze"

	// heldOutCorridor is the length of the signal mazes' test (§4.4.4).
	heldOutCorridor = 10_000
	// longestTrained is the corridor that the paper's step limits allow for.
	longestTrained = 30
)

// Published lists the paper's six mazes, whose shapes are reconstructed from its
// text.
func Published() []task.Definition {
	return []task.Definition{
		signal{beyond: 0, depth: 1, reach: 5, limit: 40}.kind(info("t-maze-signal", "T-maze with a signal",
			"A gap in the wall shows which way to turn, and the mouse must remember it to the end of a long corridor.")),
		signal{beyond: 3, depth: 7, reach: 9, limit: 50}.kind(info("t-maze-counting", "T-maze with counting",
			"The mouse must remember the signal, and count three steps into an open room before it turns.")),
		fixed{
			rows: "###############\n" + strings.Repeat("#...C.....C...#\n#######.#######\n", 5) + "#######^#######\n###############",
			names: []string{
				"Fifth branch, left", "Fifth branch, right", "Fourth branch, left", "Fourth branch, right", "Third branch, left",
				"Third branch, right", "Second branch, left", "Second branch, right", "First branch, left", "First branch, right",
			},
			limits: []int{110}, optimum: 315,
		}.kind(info("many-branch", "Many branches",
			"The cheese is in one of ten side passages, and the mouse must search them without walking to their ends.")),
		fixed{
			rows: `
				#########
				#C.....C#
				####.####
				####.####
				####.####
				####^####
				#########`,
			names: []string{"Cheese on the left", "Cheese on the right"}, limits: []int{20, 20, 10}, optimum: 47,
		}.kind(info("t-maze-exploration", "T-maze exploration",
			"The mouse must search for the cheese once, and then go straight to it on two more attempts.")),
		fixed{
			rows: `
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
			names: []string{"Cheese on the left", "Cheese on the right"}, limits: []int{35, 15, 15}, optimum: 71,
		}.kind(info("double-t-maze", "Double T-maze",
			"The mouse must find the cheese beyond two junctions, and remember the way on two more attempts.")),
		fixed{
			rows: `
				#########
				####C####
				####.####
				####.####
				#C.....C#
				####.####
				####.####
				####^####
				#########`,
			names: []string{"Cheese ahead", "Cheese on the left", "Cheese on the right"}, limits: []int{30, 7, 7}, optimum: 69,
		}.kind(info("three-branch", "Three branches",
			"The mouse must search three branches once, and remember which held the cheese on two more attempts.")),
	}
}

func info(name, title, summary string) task.Info {
	return task.Info{Name: name, Title: title, Summary: summary, Family: Family, Method: "senn", Measure: "Penalty"}
}

// fixed is a maze with one grid and no keys.
type fixed struct {
	rows    string
	names   []string // of the cheeses, in reading order
	limits  []int
	optimum int
}

func (f fixed) kind(info task.Info) task.Definition {
	return task.Definition{Info: info, Builder: task.BuildWith(func(param.Values, string) (*Trial, error) {
		grids, err := parse(f.rows)
		if err != nil {
			return nil, err
		}
		t := &Trial{least: f.optimum}
		for i, goal := range grids[0].cheeses {
			t.courses = append(t.courses, newCourse(f.names[i], grids[0], goal, f.limits))
		}
		return t, nil
	})}
}

// signal is the family of mazes of §4.4.1: a corridor with a gap beside its
// second square on the cheese's side, which opens into a room.
type signal struct {
	beyond int // N: rows from the room's first to the cheese
	depth  int // K: rows in the room
	reach  int // M: squares to each side of the corridor
	limit  int
}

func (s signal) kind(info task.Info) task.Definition {
	return task.Definition{
		Info: info,
		Params: []param.Param{{
			Key: corridorKey, Label: "Corridors", Kind: param.Integers, Default: "5,15,30",
			Min: 3, Max: heldOutCorridor, MinItems: 1, MaxItems: 8,
			Help: "The lengths of the corridors, in squares. Each is tried with the cheese on either side.",
		}},
		Builder: task.BuildWith(func(values param.Values, _ string) (*Trial, error) {
			t := &Trial{heldOut: func() []*course { return s.courses(heldOutCorridor) }}
			for _, length := range values.Ints(corridorKey) {
				t.courses = append(t.courses, s.courses(length)...)
			}
			// The signal gives the way, so the shortest paths can be had.
			t.least = shortest(t.courses)
			return t, nil
		}),
	}
}

// courses returns the two cases of one corridor length.
func (s signal) courses(length int) []*course {
	middle := s.reach + 1
	solid := strings.Repeat("#", 2*middle+1)
	room, corridor := "#"+strings.Repeat(".", 2*s.reach+1)+"#", solid[:middle]+"."+solid[:middle]
	rows := []string{solid}
	for range s.depth {
		rows = append(rows, room)
	}
	for range length {
		rows = append(rows, corridor)
	}
	rows = append(rows, solid)

	start := pose{point: point{middle, s.depth + length}}
	limits := []int{s.limit + max(0, length-longestTrained)}
	side := func(name string, dx int) *course {
		goal := point{middle + dx*(s.reach-1), s.depth - s.beyond}
		g := &grid{rows: marked(rows, point{middle + dx, start.y - 1}, floor), start: start, cheeses: []point{goal}}
		return newCourse(fmt.Sprintf("Corridor of %s, %s", display.Count(length), name), g, goal, limits)
	}
	return []*course{side("left", -1), side("right", 1)}
}

// Own is the task of a maze that the user draws.
func Own() task.Definition {
	about := info("maze", "Your own maze", "The mouse must find each cheese in a maze that you draw.")
	about.Input = "a text file that draws a maze with #, ., C and ^"
	return task.Definition{
		Info:    about,
		DataKey: textKey,
		Params: []param.Param{{
			Key: textKey, Label: "Maze", Kind: param.Text, Max: maxTextBytes, Normalise: normalise,
			Help: "Rows of # for wall and . for floor, with one of ^ > v < for the start and a C for each case's cheese. A blank line starts another grid.",
		}, {
			Key: attemptsKey, Label: "Attempts", Kind: param.Integers, Default: "100", Min: 1, Max: maxSide * maxSide, MinItems: 1, MaxItems: 6,
			Help: "The step limit of each attempt at a case. The mouse keeps its memory from one attempt to the next.",
		}},
		Reader: fileReader{},
		Check: func(values param.Values) (err error) {
			if values.Text(textKey) != "" {
				_, err = drawn(values)
			}
			return err
		},
		Builder: task.BuildWith(func(values param.Values, _ string) (*Trial, error) { return drawn(values) }),
	}
}

// drawn builds the trial of a user's maze.
func drawn(values param.Values) (*Trial, error) {
	grids, err := parse(values.Text(textKey))
	if err != nil {
		return nil, err
	}
	t, limits, linesAbove := new(Trial), values.Ints(attemptsKey), 0
	for _, g := range grids {
		for _, goal := range g.cheeses {
			line := linesAbove + goal.y + 1
			column := goal.x + 1
			c := newCourse(fmt.Sprintf("Cheese at line %d, column %d", line, column), g, goal, limits)
			for attempt, limit := range limits {
				if need := c.fewestSteps(); need > limit {
					return nil, &input.Error{Key: attemptsKey, Line: line, Column: column, Message: fmt.Sprintf(
						"the cheese cannot be reached in time: it takes %d steps, and attempt %d allows %d",
						need, attempt+1, limit)}
				}
			}
			t.courses = append(t.courses, c)
		}
		linesAbove += len(g.rows) + 1
	}
	return t, nil
}
