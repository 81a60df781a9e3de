package sketch_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/tasks/maze"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/lab/labtest"
	"engram/wasm/internal/sketch"
)

const corridor = "#####\n#>.C#\n#####\n"

func open(t *testing.T) (*sketch.Sketch, *lab.Lab, *labtest.Workers) {
	t.Helper()
	l, w := labtest.Open(t, engine.JoinLink(map[string]string{"task": "maze", "maze": corridor, "max-evaluations": "200"}, nil))
	s := new(sketch.Sketch)
	s.Sync(l)
	return s, l, w
}

func stroke(s *sketch.Sketch, l *lab.Lab, brush sketch.Brush, x, y int, to ...int) {
	s.Brush = brush
	for s.Press(x, y); len(to) > 0; to = to[2:] {
		s.Drag(to[0], to[1])
	}
	s.Release(l)
}

func TestBrushes(t *testing.T) {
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
		s, l, _ := open(t)
		stroke(s, l, c.brush, c.path[0], c.path[1], c.path[2:]...)
		if got := l.Value(lab.MazeKey); got != "#####\n"+c.want+"\n#####\n" {
			t.Errorf("%c along %v gives\n%swant %s", c.brush, c.path, got, c.want)
		}
	}
}

func TestAnyDraggedLineIsAPassage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	s, l, _ := open(t)
	for range 50 {
		s.Replace(l, strings.Repeat(strings.Repeat("#", 20)+"\n", 20))
		x, y, toX, toY := random.IntN(20), random.IntN(20), random.IntN(20), random.IntN(20)
		stroke(s, l, sketch.Floor, x, y, toX, toY)
		stroke(s, l, sketch.Start, x, y)
		stroke(s, l, sketch.Cheese, toX, toY)
		if fault := s.Fault(l); fault.Message != "" && (x != toX || y != toY) {
			t.Fatalf("%s in\n%s", fault.Message, l.Value(lab.MazeKey))
		}
	}
}

func TestUndoAndRedoRetraceEveryEdit(t *testing.T) {
	s, l, _ := open(t)
	state := func() string { return l.Value("attempts") + "\n" + l.Value(lab.MazeKey) }
	branches, _ := engine.ParseSpec(map[string]string{"task": "three-branch"}, "")
	states := []string{state()}
	for _, edit := range []func(){
		func() { stroke(s, l, sketch.Wall, 2, 1) },
		func() { s.Resize(l, 64, 64) },
		func() { s.Clear(l) },
		func() { _ = s.StartFrom(l, branches) },
		func() { s.CopyGrid(l) },
		func() { s.RemoveGrid(l) },
		func() { s.Type(l, ""); s.Type(l, ">"); s.Type(l, "> x") },
		func() { s.Resize(l, 2, 1) },
	} {
		edit()
		states = append(states, state())
	}
	for i := len(states) - 2; i >= 0; i-- {
		if s.Undo(l); state() != states[i] {
			t.Fatalf("back at %d: got\n%s\nwant\n%s", i, state(), states[i])
		}
	}
	for i := 1; i < len(states); i++ {
		if s.Redo(l); state() != states[i] {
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
		s, l, w := open(t)
		l.Set("attempts", c.attempts)
		s.Replace(l, c.text)
		f := s.Fault(l)
		if !strings.Contains(f.Message, c.want) || f.Square == nil || *f.Square != c.square || f.Line != c.line || f.Column != c.column {
			t.Errorf("%q: got %+v at %v", c.text, f, f.Square)
		}
		if w.Settle(); l.Replay == nil || l.Trouble != "" {
			t.Errorf("%q: the mouse stopped: %s", c.text, l.Trouble)
		}
		if l.Evolve(); l.Busy() || l.Value(lab.MazeKey) != c.text {
			t.Errorf("%q: busy %v, and the text is %q", c.text, l.Busy(), l.Value(lab.MazeKey))
		}
	}
}

func TestEveryBuiltInMouseScoresTheSameInItsCopy(t *testing.T) {
	for _, task := range engine.Builtin().Tasks() {
		if task.Family != maze.Family || task.Input != "" {
			continue
		}
		l, w := labtest.Open(t, "task="+task.Name)
		want := l.Shown.Result.Fitness
		if err := sketch.Edit(l); err != nil {
			t.Fatal(err)
		}
		if w.Settle(); l.Shown.Spec.Get("task") != "maze" || l.Shown.Result.Fitness != want {
			t.Errorf("%s: fitness %v in the editor, and %v before", task.Name, l.Shown.Result.Fitness, want)
		}
		l.Set("max-evaluations", "50")
		l.Descend()
		l.Evolve()
		if w.Settle(); l.Result == nil || l.Result.Fitness > want {
			t.Errorf("%s: a search from that mouse ends with %+v: %s", task.Name, l.Result, l.Trouble)
		}
	}
}
