package ui

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"engram/chart"
	"engram/engine"
	"engram/engine/task"
	"engram/engine/tasks/maze"
	"engram/site"
	"engram/wasm/call"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/sketch"
)

// DrawTab is the maze editor.
type DrawTab struct {
	part
	asText bool
	keyed  bool           // the keyboard is in use, so the cursor shows
	zoom   *sketch.Square // see figure.Board
	fault  sketch.Fault
}

const boardName = "board"

var brushes = []struct {
	Brush      sketch.Brush
	Name, Help string
}{
	{sketch.Floor, "Floor", "Drag to dig passages."},
	{sketch.Wall, "Wall", "Drag to build walls."},
	{sketch.Start, "Start", "Click to place the mouse, and again to turn it."},
	{sketch.Cheese, "Cheese", "Click to add or remove one. Each cheese is a separate case."},
}

// arrows are the four ways to move, by their keys.
var arrows = []struct {
	Key, Sign, Name string
	X, Y            int
}{{"ArrowLeft", "←", "left", -1, 0}, {"ArrowUp", "↑", "up", 0, -1}, {"ArrowDown", "↓", "down", 0, 1}, {"ArrowRight", "→", "right", 1, 0}}

func builtInMazes() []task.Info {
	return slices.DeleteFunc(engine.Builtin().Tasks(), func(task task.Info) bool { return task.Family != maze.Family || task.Input != "" })
}

// Compute implements Vugu's life cycle.
func (c *DrawTab) Compute() {
	c.sketch.Sync(c.Lab)
	if c.fault = c.sketch.Fault(c.Lab); !c.cramped() {
		c.zoom = nil
	}
}

func (c *DrawTab) board() figure.Board {
	b := figure.Board{Grid: c.sketch.Grid(), Zoom: c.zoom}
	if c.keyed {
		b.Cursor = &c.sketch.Cursor
	}
	if at := c.fault.Square; at != nil && !c.fault.Whole && at.Grid == c.sketch.Cursor.Grid {
		b.Fault = at
	}
	return b
}

func (c *DrawTab) drawBoard(width float64) *chart.SVG { return c.board().Draw(width) }

func (c *DrawTab) boardKey() any {
	b := c.board()
	return fmt.Sprint(c.sketch.Changes, c.sketch.Cursor, b.Cursor, b.Fault, b.Zoom)
}

func (c *DrawTab) cramped() bool {
	width := c.sizes[boardName][0]
	return width > 0 && c.board().Cramped(width)
}

func (c *DrawTab) toggleZoom() {
	if c.zoom == nil {
		c.zoom = new(c.sketch.Cursor)
	} else {
		c.zoom = nil
	}
}

func (c *DrawTab) pan(across, down int) {
	x, y := c.board().Panned(c.sizes[boardName][0], across, down)
	c.moveTo(sketch.Square{Grid: c.sketch.Cursor.Grid, X: x, Y: y})
}

func (c *DrawTab) moveTo(square sketch.Square) {
	if c.sketch.MoveTo(square); c.zoom != nil {
		*c.zoom = c.sketch.Cursor
	}
}

func (c *DrawTab) paint(pointer Pointer) {
	x, y, inside := c.board().SquareAt(pointer.Size[0], pointer.X, pointer.Y)
	switch c.keyed = false; pointer.Phase {
	case "down":
		if inside {
			c.sketch.Press(x, y)
		}
	case "move":
		c.sketch.Drag(x, y)
	default:
		c.sketch.Release(c.Lab)
	}
}

func (c *DrawTab) press(event vugu.DOMEvent) {
	key, s, at := event.PropString("key"), &c.sketch, c.sketch.Cursor
	command, shift := event.PropBool("ctrlKey") || event.PropBool("metaKey"), event.PropBool("shiftKey")
	dab := func() {
		s.Press(s.Cursor.X, s.Cursor.Y)
		s.Release(c.Lab)
	}
	var act func()
	for _, arrow := range arrows {
		if key == arrow.Key {
			act = func() {
				if c.moveTo(sketch.Square{Grid: at.Grid, X: at.X + arrow.X, Y: at.Y + arrow.Y}); shift && s.Cursor != at {
					dab()
				}
			}
		}
	}
	for _, brush := range brushes {
		if strings.EqualFold(key, brush.Name[:1]) {
			act = func() { s.Brush = brush.Brush; dab() }
		}
	}
	switch {
	case command && (strings.EqualFold(key, "y") || strings.EqualFold(key, "z") && shift):
		s.Redo(c.Lab)
	case command && strings.EqualFold(key, "z"):
		s.Undo(c.Lab)
	case command || event.PropBool("altKey"):
		return
	case key == " " || key == "Enter":
		dab()
	case act != nil:
		act()
	default:
		return
	}
	c.keyed = true
	event.PreventDefault()
}

func (c *DrawTab) hint() string {
	switch at := c.sketch.Cursor; {
	case c.asText:
		return "# is wall, . floor, C a cheese, and ^ > v < the start. A blank line starts another grid."
	case c.keyed:
		return fmt.Sprintf("Line %d, column %d: %s. Space paints; so do F, W, S, C and Shift with an arrow.", at.Y+1, at.X+1, figure.SquareName(c.sketch.Grid()[at.Y][at.X]))
	}
	for _, brush := range brushes {
		if brush.Brush == c.sketch.Brush {
			return brush.Help + " The arrow keys and Space work too."
		}
	}
	return ""
}

func (c *DrawTab) showFault() {
	if c.asText {
		browser.SelectText("#maze-text", c.fault.Line, c.fault.Column)
		return
	}
	c.moveTo(*c.fault.Square)
	c.keyed = true
	browser.Focus("#board")
}

func (c *DrawTab) canAddAttempt() bool {
	return !c.Options.Locked("attempts") && strings.Count(c.Lab.Value("attempts"), ",")+1 < c.param("attempts").MaxItems
}

// addAttempt repeats the last limit.
func (c *DrawTab) addAttempt() {
	limits := c.Lab.Value("attempts")
	c.Lab.Set("attempts", limits+","+limits[strings.LastIndex(limits, ",")+1:])
}

func (c *DrawTab) startFrom(task string) {
	if task == "room" {
		c.sketch.Clear(c.Lab)
		return
	}
	spec, err := lab.Defaults(task)
	if err == nil {
		err = c.sketch.StartFrom(c.Lab, spec)
	}
	if err != nil {
		c.Lab.Fail(err)
	}
}

// recentMice returns the recent runs that are a maze's.
func (c *DrawTab) recentMice() []Recent {
	return slices.DeleteFunc(slices.Clone(c.Recent), func(run Recent) bool {
		return !slices.ContainsFunc(engine.Builtin().Tasks(), func(task task.Info) bool { return task.Title == run.Title && task.Family == maze.Family })
	})
}

// dropIn takes the name of a task, for its example, or the digest of a recent run.
func (c *DrawTab) dropIn(name string) {
	var mouse engine.Result
	var err error
	origin := lab.Example
	if at := slices.IndexFunc(c.Recent, func(run Recent) bool { return run.Digest == name }); at >= 0 {
		err = json.Unmarshal(c.Recent[at].Result, &mouse) // the page wrote it, so it needs no reader of files
		origin = lab.Saved
	} else if mouse.Spec, err = lab.Defaults(name); err == nil {
		mouse, _ = site.Example(mouse.Spec)
	}
	if err == nil {
		err = c.Lab.Rehouse(lab.Shown{Subject: call.Subject{Spec: mouse.Spec, Model: mouse.Model}, Origin: origin, Run: &mouse})
	}
	if err != nil {
		c.Lab.Fail(err)
	}
}
