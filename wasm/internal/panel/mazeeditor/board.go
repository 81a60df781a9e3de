package mazeeditor

import (
	"fmt"
	"strings"

	"github.com/vugu/vugu"

	"engram/chart"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/sketch"
	"engram/wasm/internal/widget"
)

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
}{
	{"ArrowLeft", "←", "left", -1, 0},
	{"ArrowUp", "↑", "up", 0, -1},
	{"ArrowDown", "↓", "down", 0, 1},
	{"ArrowRight", "→", "right", 1, 0},
}

func (c *Editor) board() figure.Board {
	board := figure.Board{Grid: c.Sketch.Grid(), Zoom: c.zoom}
	if c.byKeyboard {
		board.Cursor = &c.Sketch.Cursor
	}
	if at := c.fault.Square; at != nil && !c.fault.Whole && at.Grid == c.Sketch.Cursor.Grid {
		board.Fault = at
	}
	return board
}

func (c *Editor) drawBoard(width float64) *chart.SVG { return c.board().Draw(width) }

func (c *Editor) measure(width float64) { c.width = width }

func (c *Editor) boardKey() any {
	board := c.board()
	return fmt.Sprint(c.Sketch.Changes, c.Sketch.Cursor, board.Cursor, board.Fault, board.Zoom)
}

// cramped reports whether the squares are too small to hit.
func (c *Editor) cramped() bool { return c.width > 0 && c.board().Cramped(c.width) }

func (c *Editor) toggleZoom() {
	if c.zoom == nil {
		c.zoom = new(c.Sketch.Cursor)
	} else {
		c.zoom = nil
	}
}

func (c *Editor) pan(across, down int) {
	x, y := c.board().Panned(c.width, across, down)
	c.moveTo(sketch.Square{Grid: c.Sketch.Cursor.Grid, X: x, Y: y})
}

func (c *Editor) moveTo(square sketch.Square) {
	c.Sketch.MoveTo(square)
	if c.zoom != nil {
		*c.zoom = c.Sketch.Cursor
	}
}

func (c *Editor) chooseBrush(brush sketch.Brush) {
	c.Sketch.Brush = brush
	c.asText = false
}

func (c *Editor) paint(pointer widget.Pointer) {
	x, y, onBoard := c.board().SquareAt(pointer.Width, pointer.X, pointer.Y)
	c.byKeyboard = false
	switch pointer.Phase {
	case "down":
		if onBoard {
			c.Sketch.Press(x, y)
		}
	case "move":
		c.Sketch.Drag(x, y)
	default:
		c.Sketch.Release(c.Lab)
	}
}

func (c *Editor) paintAtCursor() {
	c.Sketch.Press(c.Sketch.Cursor.X, c.Sketch.Cursor.Y)
	c.Sketch.Release(c.Lab)
}

func (c *Editor) press(event vugu.DOMEvent) {
	key := strings.ToLower(event.PropString("key"))
	command := event.PropBool("ctrlKey") || event.PropBool("metaKey")
	shift := event.PropBool("shiftKey")
	switch {
	case command && (key == "y" || key == "z" && shift):
		c.Sketch.Redo(c.Lab)
	case command && key == "z":
		c.Sketch.Undo(c.Lab)
	case command || event.PropBool("altKey") || !c.paintByKey(key, shift):
		return
	}
	c.byKeyboard = true
	event.PreventDefault()
}

// paintByKey acts on a key in lower case, and reports whether it means anything.
func (c *Editor) paintByKey(key string, shift bool) bool {
	from := c.Sketch.Cursor
	for _, arrow := range arrows {
		if key == strings.ToLower(arrow.Key) {
			c.moveTo(sketch.Square{Grid: from.Grid, X: from.X + arrow.X, Y: from.Y + arrow.Y})
			if shift && c.Sketch.Cursor != from {
				c.paintAtCursor()
			}
			return true
		}
	}
	paints := key == " " || key == "enter"
	for _, brush := range brushes {
		if key == strings.ToLower(brush.Name[:1]) {
			c.Sketch.Brush = brush.Brush
			paints = true
		}
	}
	if paints {
		c.paintAtCursor()
	}
	return paints
}

func (c *Editor) hint() string {
	switch at := c.Sketch.Cursor; {
	case c.asText:
		return "# is wall, . floor, C a cheese, and ^ > v < the start. A blank line starts another grid."
	case c.byKeyboard:
		return fmt.Sprintf("Line %d, column %d: %s. Space paints; so do F, W, S, C and Shift with an arrow.",
			at.Y+1, at.X+1, figure.SquareName(c.Sketch.Grid()[at.Y][at.X]))
	}
	for _, brush := range brushes {
		if brush.Brush == c.Sketch.Brush {
			return brush.Help + " The arrow keys and Space work too."
		}
	}
	return ""
}
