package maze

import (
	"math"
	"slices"
	"strings"
	"testing"

	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// whim is a network whose moves depend on everything that it has ever seen. It
// mostly goes where it can, so that it gets about.
type whim struct {
	seed        uint64
	memory, out []float32
}

func newWhim(seed int) *whim {
	return &whim{uint64(seed), make([]float32, 1), make([]float32, outputs)}
}

func (w *whim) Reset()            { w.memory[0] = 0 }
func (w *whim) Memory() []float32 { return w.memory }

func (w *whim) Step(in []float32) []float32 {
	hash := num.Mix(w.seed, uint64(w.memory[0]))
	for _, x := range in {
		hash = num.Mix(hash, uint64(x+1))
	}
	w.memory[0] = float32(hash >> 44)
	move := Forward
	if in[1] == 1 || hash>>8%(2+w.seed%16) == 0 {
		move = int(hash % 8)
	}
	for i := range w.out {
		w.out[i] = float32(move >> i & 1)
	}
	return w.out
}

func builtIn(t *testing.T, name, corridors string) *Trial {
	t.Helper()
	at := slices.IndexFunc(Kinds(), func(k task.Definition) bool { return k.Name == name })
	built, err := Kinds()[at].New(param.NewValues(map[string]string{corridorKey: corridors}), "")
	if err != nil {
		t.Fatal(err)
	}
	return built.(*Trial)
}

// randomMaze draws up to three small grids with several cheeses each.
func randomMaze(r *num.Rand) *Trial {
	for {
		var text []byte
		for range 1 + r.IntN(3) {
			width, height := 2+r.IntN(5), 1+r.IntN(5)
			start := r.IntN(width * height)
			for i := range width * height {
				if text = append(text, "##......C"[r.IntN(9)]); i == start {
					text[len(text)-1] = arrows[r.IntN(4)]
				}
				if i%width == width-1 {
					text = append(text, '\n')
				}
			}
			text = append(text, '\n')
		}
		if trial, err := drawn(param.NewValues(map[string]string{textKey: string(text), attemptsKey: []string{"40", "30,12"}[r.IntN(2)]})); err == nil {
			return trial
		}
	}
}

func TestSharedWalksEqualSeparateOnes(t *testing.T) {
	trials := []*Trial{builtIn(t, "t-maze-signal", "3,31,45,45")}
	for _, kind := range Kinds() {
		trials = append(trials, builtIn(t, kind.Name, "5,15,30"))
	}
	r := num.NewRand(1, "mazes", 0)
	for range 60 {
		trials = append(trials, randomMaze(r))
	}
	solved := 0
	for i, trial := range trials {
		for seed := range 20 {
			var score, screened task.Score
			mouse := newWhim(seed)
			trial.Score(mouse, &score)
			trial.Screen(mouse, &screened)

			var parts []float32
			total, success := 0.0, true
			for c := range trial.courses {
				replay, err := trial.Play(mouse, task.Scene{Case: c})
				if err != nil {
					t.Fatal(err)
				}
				for _, attempt := range replay.Maze.Attempts {
					parts, total = append(parts, float32(attempt.Penalty)), total+float64(attempt.Penalty)
				}
				success = success && replay.Success
			}
			if !slices.Equal(score.Parts, parts) || score.Fitness != total || score.Solved != success {
				t.Fatalf("maze %d, mouse %d: scored %+v, but replays give %v", i, seed, score, parts)
			}
			if screened.Solved && screened.Fitness != total {
				t.Fatalf("maze %d, mouse %d: solved with a screened %v, but a true %v", i, seed, screened.Fitness, total)
			}
			if success {
				if solved++; int(total) < trial.bound() {
					t.Fatalf("maze %d, mouse %d: %v beats the bound of %d", i, seed, total, trial.bound())
				}
			}
		}
	}
	if solved < 50 {
		t.Errorf("only %d mice solved their maze, too few to test the bound", solved)
	}
}

func TestOptimaAreThoseOfTheExactSearch(t *testing.T) {
	for name, want := range map[string]int{
		"t-maze-signal": 124, "t-maze-counting": 166, "many-branch": 315, "t-maze-exploration": 47, "double-t-maze": 71, "three-branch": 69,
	} {
		trial := builtIn(t, name, "5,15,30")
		if got := lowerBound(newAtlas(trial.courses), trial.courses); got != want || trial.bound() != want {
			t.Errorf("%s: the search gives %d and the task claims %d, want %d", name, got, trial.bound(), want)
		}
	}
}

func TestBoundFallsBackOnTheLargestMaze(t *testing.T) {
	row := strings.Repeat(".", maxSide) + "\n"
	text := strings.Repeat(row, 30) + strings.Repeat(".C", maxCases) + "\n" + strings.Repeat(row, 32) + "^" + row[1:]
	trial, err := drawn(param.NewValues(map[string]string{textKey: text, attemptsKey: "500"}))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := lowerBound(newAtlas(trial.courses), trial.courses), shortest(trial.courses); got != want {
		t.Errorf("bound %d, want the shortest paths' %d", got, want)
	}
}

func TestHandPlaysAndEndsWithItsMoves(t *testing.T) {
	const f, left, right = Forward, Forward + TurnLeft, Forward + TurnRight
	direct := []float64{f, f, f, f, left, f, f}
	trial := builtIn(t, "t-maze-exploration", "")
	for _, c := range []struct {
		hand            []float64
		frames, penalty int
		outcome         string
	}{
		{[]float64{}, 1, 0, "Stands at the start."},
		{[]float64{right, TurnLeft + right}, 3, 4, "Is looking for the cheese after 2 steps, with 2 bumps."},
		{direct, 9, 7, "Finds the cheese in 7 steps, then stands at the start."},
		{slices.Repeat(direct, 4), 24, 21, "Finds the cheese in 7 steps, then in 7, then in 7."},
		{make([]float64, 20), 22, 20 + 30 + 7, "Misses the cheese in its 20 steps, then stands at the start."},
	} {
		replay, err := trial.Play(newWhim(0), task.Scene{Hand: &c.hand})
		if err != nil {
			t.Fatal(err)
		}
		penalty := 0
		for _, attempt := range replay.Maze.Attempts {
			penalty += attempt.Penalty
		}
		if replay.Frames != c.frames || len(replay.Maze.Frames) != c.frames || penalty != c.penalty || replay.Outcome != c.outcome {
			t.Errorf("%v: %d frames, penalty %d, %q", c.hand, replay.Frames, penalty, replay.Outcome)
		}
	}
	for _, scene := range []task.Scene{{Case: -1}, {Case: 2}, {Hand: &[]float64{8}}, {Hand: &[]float64{0.5}}, {Hand: &[]float64{math.NaN()}}} {
		if _, err := trial.Play(newWhim(0), scene); err == nil {
			t.Errorf("%+v is accepted", scene)
		}
	}
}

// runner goes straight on, and its memory keeps a share of itself at each step.
type runner struct {
	keeps  float32
	memory []float32
}

func (r *runner) Reset()            { r.memory = []float32{0} }
func (r *runner) Memory() []float32 { return r.memory }

func (r *runner) Step([]float32) []float32 {
	r.memory[0] = float32(r.memory[0]*r.keeps) + 1
	return []float32{0, 0, 1}
}

func TestDriftTellsASettledMemoryFromACounter(t *testing.T) {
	// Cases share a walk, which forks in the middle of the longest corridor.
	for _, corridors := range []string{"30", "5,15,30", "30,15,5", "29,30"} {
		trial := builtIn(t, "t-maze-signal", corridors)
		var score task.Score
		for keeps, settles := range map[float32]bool{0: true, -1: true, 0.25: true, 0.9: false, 1: false} {
			if drift := trial.Screen(&runner{keeps: keeps}, &score); (drift < 1e-5) != settles {
				t.Errorf("corridors of %s: keeping %v gives a drift of %v", corridors, keeps, drift)
			}
		}
	}
}
