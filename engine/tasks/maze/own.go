package maze

import (
	"fmt"

	"engram/engine/input"
	"engram/engine/param"
	"engram/engine/task"
)

const (
	textKey     = "maze"
	attemptsKey = "attempts"
)

// Own returns the task of a maze that the user draws.
func Own() task.Definition {
	info := newInfo("maze", "Your own maze", "The mouse must find each cheese in a maze that you draw.")
	info.Input = "a text file that draws a maze with #, ., C and ^"
	return task.Definition{
		Info: info,
		Params: []param.Param{{
			Key: textKey, Label: "Maze", Kind: param.Text, Max: maxTextBytes, Normalise: normalise,
			Help: "Rows of # for wall and . for floor, with one of ^ > v < for the start " +
				"and a C for each case's cheese. A blank line starts another grid.",
		}, {
			Key: attemptsKey, Label: "Attempts", Kind: param.Integers, Default: "100",
			Min: 1, Max: maxSide * maxSide, MinItems: 1, MaxItems: 6,
			Help: "The step limit of each attempt at a case. The mouse keeps its memory from one attempt to the next.",
		}},
		Check:   checkDrawn,
		Reader:  fileReader{},
		DataKey: textKey,
		Builder: task.BuildWith(func(values param.Values, _ string) (*Trial, error) { return drawn(values) }),
	}
}

// checkDrawn accepts a valid maze. It also accepts none at all, since the user may yet bring one.
func checkDrawn(values param.Values) error {
	if values.Text(textKey) == "" {
		return nil
	}
	_, err := drawn(values)
	return err
}

// drawn builds the task of a user's maze. Every attempt must be able to reach every cheese.
func drawn(values param.Values) (*Trial, error) {
	grids, err := parse(values.Text(textKey))
	if err != nil {
		return nil, err
	}
	limits := values.Ints(attemptsKey)
	t := new(Trial)
	linesAbove := 0
	for _, g := range grids {
		for _, goal := range g.cheeses {
			line := linesAbove + goal.y + 1
			column := goal.x + 1
			c := newCourse(fmt.Sprintf("Cheese at line %d, column %d", line, column), g, goal, limits)
			for attempt, limit := range limits {
				if needed := c.fewestSteps(); needed > limit {
					return nil, &input.Error{Key: attemptsKey, Line: line, Column: column, Message: fmt.Sprintf(
						"the cheese cannot be reached in time: it takes %d steps, and attempt %d allows %d",
						needed, attempt+1, limit)}
				}
			}
			t.courses = append(t.courses, c)
		}
		// The text is in canonical form, with one blank line between grids.
		linesAbove += g.height() + 1
	}
	return t, nil
}
