// Package sketch is the state of the maze editor. The maze is the text of the lab's key,
// valid or not, and a sketch is that text as squares to paint.
package sketch

import (
	"slices"
	"strings"

	"engram/engine"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/settings"
)

// The task's name, and its keys.
const (
	Task        = "maze"
	AttemptsKey = "attempts"
)

const mostUndone = 200

// Sketch is a maze being drawn. The zero Sketch is ready for [Sketch.Sync].
type Sketch struct {
	Grids   []Grid // at least one
	Cursor  Square
	Brush   Brush
	Changes int // rises whenever a square may have changed

	now        Version // what the lab has
	undo, redo []Version
	typing     bool // the last change was typed
	stroke     Grid // the cursor's grid as it was before the stroke under way, or nil
}

// Version is a maze and the limits of its attempts, as their keys have them.
type Version struct{ Text, Attempts string }

// Sync takes in a maze that reached the lab by any way, as a step to undo.
func (s *Sketch) Sync(l *lab.Lab) {
	text := l.Settings().Value(settings.Maze)
	if s.Grids == nil {
		s.Brush = Floor
	}
	if text != s.now.Text || s.Grids == nil {
		if s.now.Text != "" {
			s.undo = append(s.undo[max(0, len(s.undo)-mostUndone):], s.now)
		}
		s.redo = nil
		s.typing = false
		s.load(text)
	}
	s.now.Attempts = l.Settings().Value(AttemptsKey)
}

func (s *Sketch) load(text string) {
	s.now.Text = text
	s.Grids = parse(text)
	s.stroke = nil
	s.Changes++
	s.MoveTo(s.Cursor)
}

func (s *Sketch) send(l *lab.Lab, v Version) {
	l.SetAll(map[string]string{settings.Maze: v.Text, AttemptsKey: v.Attempts})
	s.Sync(l)
}

// commit hands the squares to the lab.
func (s *Sketch) commit(l *lab.Lab) {
	s.send(l, Version{write(s.Grids), s.now.Attempts})
	if s.Cursor.Grid > 0 {
		s.ChooseGrid(l, s.Cursor.Grid)
	}
}

// ChooseGrid moves the cursor to a grid, and has the mouse on show run it.
func (s *Sketch) ChooseGrid(l *lab.Lab, grid int) {
	s.MoveTo(Square{grid, s.Cursor.X, s.Cursor.Y})
	if l.Shown() != nil && l.Shown().Spec.Get(settings.Maze) == write(s.Grids) {
		l.Stage(engine.Scene{Case: strings.Count(write(s.Grids[:s.Cursor.Grid]), string(Cheese))})
	}
}

// Type takes the text after a keystroke. A run of them is one step to undo.
func (s *Sketch) Type(l *lab.Lab, text string) {
	if s.typing {
		s.load(text)
	}
	s.send(l, Version{text, s.now.Attempts})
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

// Recent returns the last few versions, which end with the present one.
func (s *Sketch) Recent() []Version {
	const few = 10
	return append(slices.Clone(s.undo[max(0, len(s.undo)-few):]), s.now)
}

// Recall takes what [Sketch.Recent] returned, as the steps to undo.
func (s *Sketch) Recall(versions []Version) {
	if last := len(versions) - 1; last >= 0 {
		s.undo = versions[:last]
		s.now = versions[last]
		s.Brush = Floor
		s.load(s.now.Text)
	}
}

// CanUndo reports whether there is a step to undo.
func (s *Sketch) CanUndo() bool { return len(s.undo) > 0 }

// CanRedo reports whether there is a step to redo.
func (s *Sketch) CanRedo() bool { return len(s.redo) > 0 }

// Undo goes back one step, if there is one.
func (s *Sketch) Undo(l *lab.Lab) { s.travel(l, &s.undo, &s.redo) }

// Redo reverses Undo.
func (s *Sketch) Redo(l *lab.Lab) { s.travel(l, &s.redo, &s.undo) }

func (s *Sketch) travel(l *lab.Lab, from, to *[]Version) {
	last := len(*from) - 1
	if last < 0 {
		return
	}
	v := (*from)[last]
	*from = (*from)[:last]
	*to = append(*to, s.now)
	s.typing = false
	s.load(v.Text)
	s.send(l, v)
}

// Grid returns the grid that the cursor is in.
func (s *Sketch) Grid() Grid { return s.Grids[s.Cursor.Grid] }

// MoveTo puts the cursor on the nearest square that there is.
func (s *Sketch) MoveTo(to Square) {
	s.Cursor.Grid = min(max(to.Grid, 0), len(s.Grids)-1)
	s.Cursor.X = min(max(to.X, 0), s.Grid().Width()-1)
	s.Cursor.Y = min(max(to.Y, 0), len(s.Grid())-1)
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
	s.MoveTo(Square{from.Grid, x, y})
	if s.Cursor == from {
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
