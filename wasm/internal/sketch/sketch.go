// Package sketch is the maze editor. The maze is the text of the lab's key,
// sound or not, and a sketch is that text as squares to paint.
package sketch

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/site"
	"engram/wasm/internal/lab"
)

// The task's name, and its keys.
const (
	Task        = "maze"
	attemptsKey = "attempts"
)

const mostUndone = 200

// Sketch is a maze being drawn. The zero Sketch is ready for [Sketch.Sync].
type Sketch struct {
	Grids  []Grid // at least one
	Cursor Square
	Brush  Brush
	// KeepsAttempts leaves the attempts alone when the maze is replaced.
	KeepsAttempts bool
	Changes       int // rises whenever a square may have changed

	now        version // what the lab has
	undo, redo []version
	typing     bool // the last change was typed
	stroke     Grid // the cursor's grid as it was before the stroke under way, or nil
}

type version struct{ text, attempts string }

// Sync takes in a maze that reached the lab by any way, as a step to undo.
func (s *Sketch) Sync(l *lab.Lab) {
	text := l.Value(lab.MazeKey)
	if s.Grids == nil {
		s.Brush = Floor
	}
	if text != s.now.text || s.Grids == nil {
		if s.now.text != "" {
			s.undo = append(s.undo[max(0, len(s.undo)-mostUndone):], s.now)
		}
		s.redo, s.typing = nil, false
		s.load(text)
	}
	s.now.attempts = l.Value(attemptsKey)
}

func (s *Sketch) load(text string) {
	s.now.text, s.Grids, s.stroke = text, parse(text), nil
	s.Changes++
	s.MoveTo(s.Cursor)
}

func (s *Sketch) send(l *lab.Lab, v version) {
	if !s.KeepsAttempts {
		l.Set(attemptsKey, v.attempts)
	}
	l.Set(lab.MazeKey, v.text)
	s.Sync(l)
}

// commit hands the squares to the lab.
func (s *Sketch) commit(l *lab.Lab) {
	s.send(l, version{write(s.Grids), s.now.attempts})
	if s.Cursor.Grid > 0 {
		s.ChooseGrid(l, s.Cursor.Grid)
	}
}

// ChooseGrid moves the cursor to a grid, and has the mouse on show run it.
func (s *Sketch) ChooseGrid(l *lab.Lab, grid int) {
	s.MoveTo(Square{grid, s.Cursor.X, s.Cursor.Y})
	if l.Shown != nil && l.Shown.Spec.Get(lab.MazeKey) == write(s.Grids) {
		l.Stage(engine.Scene{Case: strings.Count(write(s.Grids[:s.Cursor.Grid]), string(Cheese))})
	}
}

// Resume gives a lab that has no maze the last one drawn, or else the example's.
func (s *Sketch) Resume(l *lab.Lab) {
	example, _ := site.Example(l.Spec)
	v := version{cmp.Or(s.now.text, example.Spec.Get(lab.MazeKey)), s.now.attempts}
	if _, given := l.Keys()[attemptsKey]; given || s.now.text == "" {
		v.attempts = l.Value(attemptsKey)
	}
	s.send(l, v)
}

// Replace takes the text of a file.
func (s *Sketch) Replace(l *lab.Lab, text string) {
	s.Sync(l)
	s.send(l, version{text, s.now.attempts})
}

// Type takes the text after a keystroke. A run of them is one step to undo.
func (s *Sketch) Type(l *lab.Lab, text string) {
	if s.typing {
		s.load(text)
	}
	s.send(l, version{text, s.now.attempts})
	s.typing = true
}

// StartFrom replaces the maze and the attempts with those of a spec.
func (s *Sketch) StartFrom(l *lab.Lab, spec engine.Spec) error {
	v, err := versionOf(spec)
	if err == nil {
		s.Cursor = Square{}
		s.send(l, v)
	}
	return err
}

func versionOf(spec engine.Spec) (version, error) {
	text, limits, ok := engine.MazeText(spec)
	if !ok {
		return version{}, errors.New("the editor holds up to 64 rows; shorten the corridors first")
	}
	var attempts []string
	for _, limit := range limits {
		attempts = append(attempts, strconv.Itoa(limit))
	}
	return version{text, strings.Join(attempts, ",")}, nil
}

// Edit moves the lab from a built-in maze to a copy that can be drawn on, and
// takes its mouse along.
func Edit(l *lab.Lab) error {
	v, err := versionOf(l.Spec)
	if err != nil {
		return err
	}
	keys := map[string]string{"task": Task, lab.MazeKey: v.text, attemptsKey: v.attempts}
	for _, key := range []string{"method", "preset", "seed"} {
		keys[key] = l.Spec.Get(key)
	}
	spec, err := engine.ParseKeys(keys)
	if err != nil {
		return err
	}
	mouse := l.Shown
	if l.Open(spec, ""); mouse == nil {
		return nil
	}
	return l.Rehouse(*mouse)
}

// CanUndo reports whether there is a step to undo.
func (s *Sketch) CanUndo() bool { return len(s.undo) > 0 }

// CanRedo reports whether there is a step to redo.
func (s *Sketch) CanRedo() bool { return len(s.redo) > 0 }

// Undo goes back one step, if there is one.
func (s *Sketch) Undo(l *lab.Lab) { s.travel(l, &s.undo, &s.redo) }

// Redo reverses Undo.
func (s *Sketch) Redo(l *lab.Lab) { s.travel(l, &s.redo, &s.undo) }

func (s *Sketch) travel(l *lab.Lab, from, to *[]version) {
	last := len(*from) - 1
	if last < 0 {
		return
	}
	v := (*from)[last]
	*from, *to, s.typing = (*from)[:last], append(*to, s.now), false
	s.load(v.text)
	s.send(l, v)
}

// Grid returns the grid that the cursor is in.
func (s *Sketch) Grid() Grid { return s.Grids[s.Cursor.Grid] }

// MoveTo puts the cursor on the nearest square that there is.
func (s *Sketch) MoveTo(to Square) {
	s.Cursor.Grid = min(max(to.Grid, 0), len(s.Grids)-1)
	s.Cursor.X, s.Cursor.Y = min(max(to.X, 0), s.Grid().Width()-1), min(max(to.Y, 0), len(s.Grid())-1)
}

// Press starts a stroke on a square of the cursor's grid.
func (s *Sketch) Press(x, y int) {
	s.MoveTo(Square{s.Cursor.Grid, x, y})
	s.stroke = s.Grid().clone()
	s.Changes++
	s.Grid().paint(s.Cursor.X, s.Cursor.Y, s.Brush)
}

// Drag continues a stroke to a square. Wall and floor fill every square on the
// way, side to side, and spare the start and the cheeses. The start follows.
func (s *Sketch) Drag(x, y int) {
	from := s.Cursor
	if s.stroke == nil {
		return
	}
	if s.MoveTo(Square{from.Grid, x, y}); s.Cursor == from {
		return
	}
	s.Changes++
	switch s.Brush {
	case Wall, Floor:
		for _, at := range between(from, s.Cursor) {
			if square := &s.Grid()[at.Y][at.X]; *square == rune(Wall) || *square == rune(Floor) {
				*square = rune(s.Brush)
			}
		}
	case Start:
		s.Grids[from.Grid] = s.stroke.clone()
		s.Grid().paint(s.Cursor.X, s.Cursor.Y, Start)
	}
}

// Release ends a stroke, which is one step to undo.
func (s *Sketch) Release(l *lab.Lab) {
	if s.stroke != nil {
		s.stroke = nil
		s.commit(l)
	}
}

// Resize adds wall, or cuts squares off, at the right and the bottom of the cursor's grid.
func (s *Sketch) Resize(l *lab.Lab, width, height int) {
	s.Grids[s.Cursor.Grid] = s.Grid().resized(width, height)
	s.commit(l)
}

// Clear leaves one grid of the same size: an open room with a start and a cheese.
func (s *Sketch) Clear(l *lab.Lab) {
	s.Grids = []Grid{room(s.Grid().Width(), len(s.Grid()))}
	s.commit(l)
}

// CopyGrid adds a copy of the cursor's grid after it, and moves there.
func (s *Sketch) CopyGrid(l *lab.Lab) {
	s.Grids = slices.Insert(s.Grids, s.Cursor.Grid, s.Grid())
	s.Cursor.Grid++
	s.commit(l)
}

// RemoveGrid removes the cursor's grid, unless it is the only one.
func (s *Sketch) RemoveGrid(l *lab.Lab) {
	if len(s.Grids) > 1 {
		s.Grids = slices.Delete(s.Grids, s.Cursor.Grid, s.Cursor.Grid+1)
		s.commit(l)
	}
}

// Fault is why a maze cannot be run.
type Fault struct {
	Message      string  // "" if it can
	Square       *Square // nil if the message names no line
	Whole        bool    // it blames the square's whole grid
	Line, Column int     // in the text; the column is 0 for a whole grid
}

// Fault returns what the lab holds against the maze or its attempts.
func (s *Sketch) Fault(l *lab.Lab) Fault {
	f, text := Fault{Message: l.Fault(lab.MazeKey)}, s.now.text
	line, column := l.FaultPlace(lab.MazeKey)
	switch {
	case strings.TrimSpace(text) == "":
		return Fault{Message: "The maze is empty. Paint some floor, a start and a cheese."}
	case f.Message == "":
		f.Message, text = l.Fault(attemptsKey), write(parse(text)) // that message counts lines in the tidied text
		line, column = l.FaultPlace(attemptsKey)
	}
	if square, found := squareAt(text, line, column); found {
		f.Square, f.Whole = &square, column == 0
		if f.Line, f.Column = placeOf(s.now.text, square); f.Whole {
			f.Column = 0
		}
	}
	return f
}
