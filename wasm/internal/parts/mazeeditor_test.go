package parts_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/tasks/maze"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/mazeeditor"
	"engram/wasm/internal/recent"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/sketch"
	"engram/wasm/internal/words"
)

const corridor = "#####\n#>.C#\n#####\n"

// drawing is a page with the maze editor open.
type drawing struct {
	*apptest.Page
	*sketch.Sketch
}

func openDrawing(t *testing.T, text string) drawing {
	t.Helper()
	p := apptest.Open(t, engine.JoinLink(map[string]string{"task": "maze", "maze": text, "max-evaluations": "400"}, nil))
	return drawing{p, &apptest.Panel[*mazeeditor.Editor](p, "draw").Sketch}
}

// stroke presses on the first of some squares, each an x and a y, and drags through the others.
func (d drawing) stroke(brush sketch.Brush, path ...int) {
	d.Brush = brush
	d.Press(path[0], path[1])
	for i := 2; i < len(path); i += 2 {
		d.Drag(path[i], path[i+1])
	}
	d.Release(d.Lab())
}

func (d drawing) text() string { return d.Lab().Settings().Value("maze") }

func TestBrushes(t *testing.T) {
	d := openDrawing(t, corridor)
	for _, c := range []struct {
		brush sketch.Brush
		path  []int
		want  string
	}{
		{sketch.Floor, []int{0, 1, 9, 1}, ".>.C."},
		{sketch.Wall, []int{0, 1, 4, 1}, "#>#C#"},
		{sketch.Wall, []int{3, 1}, "#>.##"},
		{sketch.Start, []int{1, 1}, "#v.C#"},
		{sketch.Start, []int{0, 1, 3, 1, 2, 1}, "#.>C#"},
		{sketch.Cheese, []int{2, 1, 0, 1}, "#>CC#"},
		{sketch.Cheese, []int{3, 1}, "#>..#"},
	} {
		d.stroke(c.brush, c.path...)
		if d.text() != "#####\n"+c.want+"\n#####\n" {
			t.Errorf("%c along %v gives\n%swant %s", c.brush, c.path, d.text(), c.want)
		}
		d.Undo(d.Lab())
	}
}

func TestAnyDraggedLineIsAPassage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	d := openDrawing(t, corridor)
	for range 50 {
		d.Type(d.Lab(), strings.Repeat(strings.Repeat("#", 20)+"\n", 20))
		x, y, toX, toY := random.IntN(20), random.IntN(20), random.IntN(20), random.IntN(20)
		d.stroke(sketch.Floor, x, y, toX, toY)
		d.stroke(sketch.Start, x, y)
		d.stroke(sketch.Cheese, toX, toY)
		if fault := d.Fault(d.Lab()); fault.Message != "" && (x != toX || y != toY) {
			t.Fatalf("%s in\n%s", fault.Message, d.text())
		}
	}
}

func TestUndoAndRedoRetraceEveryEdit(t *testing.T) {
	d := openDrawing(t, corridor)
	l := d.Lab()
	state := func() string { return l.Settings().Value("attempts") + "\n" + d.text() }
	states := []string{state()}
	for i, edit := range []func(){
		func() { d.stroke(sketch.Wall, 2, 1) },
		func() { d.Resize(l, 64, 64) },
		func() { d.Clear(l) },
		func() { _ = d.StartFrom(l, specOf(t, "task=three-branch")) },
		func() { d.CopyGrid(l) },
		func() { d.RemoveGrid(l) },
		func() { d.Drop("maze.txt", corridor) },
		func() { d.Type(l, ""); d.Type(l, ">"); d.Type(l, "> x") },
		func() { d.Resize(l, 2, 1) },
	} {
		edit()
		if state() == states[i] {
			t.Fatalf("edit %d changed nothing", i)
		}
		states = append(states, state())
	}
	for i := len(states) - 2; i >= 0; i-- {
		d.Undo(l)
		if state() != states[i] {
			t.Fatalf("back at %d: got\n%s\nwant\n%s", i, state(), states[i])
		}
	}
	for i := 1; i < len(states); i++ {
		d.Redo(l)
		if state() != states[i] {
			t.Fatalf("on to %d: got\n%s\nwant\n%s", i, state(), states[i])
		}
	}
}

func TestAFaultSaysWhereAndTheTextStays(t *testing.T) {
	for _, c := range []struct {
		text, attempts, want string
		square               sketch.Square
		line, column         int
	}{
		{"#..C#", "100", "no start", sketch.Square{}, 1, 0},
		{corridor + "\n#>..#", "100", "no cheese", sketch.Square{Grid: 1}, 5, 0},
		{"\r\n  #>.c\r\n  #.^#  \r\n", "100", "a second start", sketch.Square{X: 2, Y: 1}, 3, 5},
		{">.C\n.x.", "100", "unknown character", sketch.Square{X: 1, Y: 1}, 2, 2},
		{">.C\n..", "100", "this row has 2 squares", sketch.Square{X: 2, Y: 1}, 2, 3},
		{">#C", "100", "cannot be reached", sketch.Square{X: 2}, 1, 3},
		{"\n\n>C\n\n\n >....C", "3", "it takes 5 steps, and attempt 1 allows 3", sketch.Square{Grid: 1, X: 5}, 6, 7},
	} {
		d := openDrawing(t, corridor)
		l := d.Lab()
		l.Set("attempts", c.attempts)
		d.Drop("maze.txt", c.text)
		d.Expect("maze-fault", c.want)
		if f := d.Fault(l); f.Square == nil || *f.Square != c.square || f.Line != c.line || f.Column != c.column {
			t.Errorf("%q: got %+v at %v", c.text, f, f.Square)
		}
		if l.Replay() == nil || d.Trouble != "" {
			t.Errorf("%q: the mouse stopped: %s", c.text, d.Trouble)
		}
		l.Evolve()
		if l.Busy() || d.text() != c.text {
			t.Errorf("%q: busy is %v, and the text is %q", c.text, l.Busy(), d.text())
		}
	}
}

func TestEveryBuiltInMouseScoresTheSameInItsCopy(t *testing.T) {
	for _, task := range engine.Builtin().Tasks() {
		if task.Family != maze.Family || task.Input != "" {
			continue
		}
		p := apptest.Open(t, "hide=inside&task="+task.Name)
		want := p.Lab().Scores().Fitness
		apptest.Panel[*mazeeditor.Entrance](p, "edit-maze").Edit()
		p.Settle()
		l := p.Lab()
		if got := l.Scores(); got.Spec.Get("task") != "maze" || got.Fitness != want {
			t.Errorf("%s scores %v in %s, and %v before", task.Name, got.Fitness, got.Spec.Get("task"), want)
		}
		l.Set("max-evaluations", "50")
		l.EvolveFromShown()
		expectOrigin(t, p, "Trained here")
		if got := l.Scores().Fitness; got > want {
			t.Errorf("%s: a search from a mouse of %v ends with %v", task.Name, want, got)
		}
	}
}

func TestWallsPaintedDuringASearchCountAgainstItsMouse(t *testing.T) {
	d := openDrawing(t, "#######\n#>...C#\n#.....#\n#.....#\n#######\n")
	d.Lab().Evolve()
	d.stroke(sketch.Wall, 3, 1, 3, 2)
	expectOrigin(t, d.Page, "Trained here, in a changed world")
	run := d.Lab().Record()
	truth := engineScores(t, d.Page, run.Model)
	if !run.Optimal || truth.Optimal {
		t.Fatalf("the walls should spoil an optimal mouse. Before: %s After: %s", run.Summary, truth.Summary)
	}
	d.Expect("verdict", words.Verdict(truth))
	d.Expect("summary", truth.Summary)
}

func TestADrawingOutlastsAReload(t *testing.T) {
	for name, leave := range map[string]func(*apptest.Page){
		"at once": (*apptest.Page).Reload,
		"on another task": func(p *apptest.Page) {
			p.Go("task=majority", screen.ByClick)
			p.Reload()
			p.Go("task=maze", screen.ByClick)
		},
	} {
		for brush, want := range map[sketch.Brush]string{sketch.Wall: "#>#C#", sketch.Cheese: "#>CC#"} {
			d := openDrawing(t, corridor)
			d.stroke(brush, 2, 1)
			d.Settle()
			leave(d.Page)
			d.Sketch = &apptest.Panel[*mazeeditor.Editor](d.Page, "draw").Sketch
			if got := string(d.Grid()[1]); got != want {
				t.Errorf("%s: the row is %s, want %s", name, got, want)
			}
			d.Undo(d.Lab())
			if d.text() != corridor {
				t.Errorf("%s: Undo leads to\n%s", name, d.text())
			}
		}
	}
}

func TestADamagedRecentRunIsNotDroppedIn(t *testing.T) {
	d := openDrawing(t, corridor)
	editor := apptest.Panel[*mazeeditor.Editor](d.Page, "draw")
	editor.DropIn("t-maze-signal")
	expectOrigin(t, d.Page, "Trained example, in a changed world")
	d.Page.Recent.Runs = []recent.Run{{Digest: "damaged", Result: []byte("{}")}}
	editor.DropIn("damaged")
	if task := d.Lab().Model().Result.Spec.Get("task"); task != "t-maze-signal" || !strings.Contains(d.Trouble, "no trained mouse") {
		t.Errorf("the mouse is that of %q, with the trouble %q", task, d.Trouble)
	}
}
