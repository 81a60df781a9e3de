package cart

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"engram/engine/display"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

func taskWith(changes param.Values) *balancing {
	values := param.NewValues(map[string]string{"preset": param.Paper, "seed": "1"})
	for _, p := range Kind.Params {
		values[p.Key] = p.Default
	}
	maps.Copy(values, changes)
	return newTask(values)
}

// reflex is a controller with no memory, whose output is its share of the full force.
type reflex func(sensors []float32) float32

func (reflex) Reset()                             {}
func (reflex) Squashed()                          {}
func (reflex) Memory() []float32                  { return nil }
func (r reflex) Step(sensors []float32) []float32 { return []float32{r(sensors)} }

var (
	idle   = reflex(func([]float32) float32 { return 0 })
	spring = reflex(func(sensors []float32) float32 { return -sensors[0] * trackLimit / MaxForce }) // F = −x
)

// The steps are output of CartPole::performAction in Stanley's NEAT C++
// (github.com/FernandoTorres/NEAT, commit abab42c9).
func TestUprightMatchesNEAT(t *testing.T) {
	for _, c := range []struct {
		before state
		force  float32
		after  state
	}{
		{state{-1.08, 0.675, -0.031415927, 0.075049158, 0, 0}, 9.238795,
			state{-1.0646973, 0.85528037, -0.032709936, -0.20452429, -0.02716193, -2.7289366}},
		{state{-0.006775723, 0.015663152, 0.097516402, 0.13032327, 0.14374269, 0.94481601}, 2.547221,
			state{-0.0059831198, 0.063587619, 0.099695905, 0.087750161, 0.15990003, 0.67922702}},
		{state{0.0070257376, 0.11741167, -0.010725458, -0.18237066, -0.12493687, -2.4368814}, 1,
			state{0.0095721912, 0.13725359, -0.014705447, -0.21585274, -0.18075537, -3.1717121}},
	} {
		got := c.before
		taskWith(nil).plant.act(&got, c.force)
		for i, want := range c.after {
			if abs(got[i]-want) > 1e-6 {
				t.Fatalf("from %v under %v N: got %v, want %v", c.before, c.force, got, c.after)
			}
		}
	}
}

func TestWithNoForceUprightPolesFallAndHangingOnesSwing(t *testing.T) {
	replay, err := taskWith(nil).Play(idle, task.Scene{})
	if err != nil || replay.Outcome != "The short pole falls at step 22." || replay.Frames != 23 || replay.Success {
		t.Errorf("upright: %+v, %v", replay, err)
	}
	if lasts, steps := taskWith(param.NewValues(map[string]string{"physics": "hanging"})).Endures(idle); !lasts || steps != 100_000 {
		t.Errorf("hanging: fails at step %d", steps)
	}
}

func TestHangingPolesNeedLittleControl(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the whole test twice")
	}
	hanging := taskWith(param.NewValues(map[string]string{"physics": "hanging"}))
	still := hanging.Assess(idle)
	if got := [2]int{still.Test.Passed, hanging.Assess(spring).Test.Passed}; got != [2]int{125, 625} {
		t.Errorf("no force and F = −x score %v, want 125 and 625", got)
	}
	for i := 0; i < testStarts; i += 31 {
		if replay, _ := hanging.Play(idle, task.Scene{Case: i + 1}); replay.Success != still.Starts[i] {
			t.Errorf("start %d: the replay and the test disagree", i)
		}
	}
}

func TestFitnessFollowsTheReplay(t *testing.T) {
	for _, preset := range []string{param.Paper, param.Quick} {
		balancing := taskWith(param.NewValues(map[string]string{"physics": "hanging", "preset": preset}))
		replay, _ := balancing.Play(spring, task.Scene{})
		var wobble, earned float64
		for step := 1; step <= 1000; step++ {
			s := replay.Cart.States[step*Columns+1:]
			earned += 1 - float64(abs(s[0])/2.4+(abs(s[2])+abs(s[4]))/angleLimit)/3
			if step >= 900 {
				wobble += float64(abs(s[0]) + abs(s[1]) + abs(s[2]) + abs(s[3]))
			}
		}
		want := map[string]float64{param.Paper: 0.1 + 0.675/wobble, param.Quick: earned / 1000}[preset]
		if got := balancing.run(spring, balancing.training[0]).Fitness; math.Abs(got-want) > 1e-6 {
			t.Errorf("%s: fitness %v, want %v", preset, got, want)
		}
	}
}

func TestQuickScoresManyStarts(t *testing.T) {
	balancing := taskWith(param.NewValues(map[string]string{"physics": "hanging", "preset": param.Quick}))
	var score, first, again task.Score
	balancing.Score(spring, &score)
	if len(score.Parts) != 50 || !score.Solved || score.Fitness < 45 || score.Fitness >= 51 {
		t.Errorf("validation: %+v", score)
	}
	balancing.ScoreRound(spring, 0, &first)
	balancing.ScoreRound(spring, 1, &score)
	balancing.ScoreRound(spring, 0, &again)
	if first.Fitness == score.Fitness || first.Fitness != again.Fitness {
		t.Errorf("rounds 0, 1 and 0 score %v, %v and %v", first.Fitness, score.Fitness, again.Fitness)
	}
}

func TestViewerInterferes(t *testing.T) {
	balancing := taskWith(param.NewValues(map[string]string{"physics": "hanging"}))
	play := func(scene task.Scene) []float32 {
		replay, err := balancing.Play(spring, scene)
		if err != nil {
			t.Fatal(err)
		}
		return replay.Cart.States
	}
	const at = 990 * Columns
	calm, pushed := play(task.Scene{}), play(task.Scene{Pushes: []task.Push{{Step: 990, Body: 2, Change: 90}}})
	if !slices.Equal(calm[:at+6], pushed[:at+6]) || abs(pushed[at+6]-calm[at+6]-math.Pi/2) > 1e-6 || len(pushed) != 1291*Columns {
		t.Errorf("a flick at step 990 gives %v, from %v, and %d frames", pushed[at:at+7], calm[at:at+7], len(pushed)/Columns)
	}
	hand := play(task.Scene{Start: []float64{1, 0, 18, 0}, Hand: &[]float64{3, -4}})
	if len(hand) != 21 || hand[1] != 1 || hand[3] != math.Pi/10 || hand[7] != 3 || hand[14] != -4 {
		t.Errorf("by hand: %v", hand)
	}
}

func TestNoiseIsSeeded(t *testing.T) {
	fitness := func(seed string) float64 {
		balancing := taskWith(param.NewValues(map[string]string{"physics": "hanging", "noise": "0.05", "seed": seed}))
		return balancing.run(spring, balancing.training[0]).Fitness
	}
	if a, b, c := fitness("1"), fitness("1"), fitness("2"); a != b || a == c {
		t.Errorf("seeds 1, 1 and 2 score %v, %v and %v", a, b, c)
	}
}

func TestBadScenes(t *testing.T) {
	for want, scene := range map[string]task.Scene{
		"case: 626 is not":                                  {Case: 626},
		"start: needs 4 numbers":                            {Start: []float64{1}},
		"start: the cart's position, 3 m, is beyond ±2.4 m": {Start: []float64{3, 0, 0, 0}},
		"start: the pole's angle, NaN":                      {Start: []float64{0, 0, math.NaN(), 0}},
		"pushes: push 1 is at step -1":                      {Pushes: []task.Push{{Step: -1}}},
		"pushes: push 1 is on body 3":                       {Pushes: []task.Push{{Body: 3}}},
		"pushes: push 1 changes a speed by 11":              {Pushes: []task.Push{{Change: 11}}},
		"hand: the force at step 2":                         {Hand: &[]float64{0, 11}},
	} {
		if _, err := taskWith(nil).Play(idle, scene); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestExtremesStayFinite(t *testing.T) {
	for i := range 300 {
		random := num.NewRand(1, "extremes", i)
		values := param.NewValues(map[string]string{"physics": []string{"upright", "hanging"}[i%2], "preset": []string{param.Quick, param.Paper}[i/2%2]})
		for _, p := range Kind.Params[2:] {
			items := make([]string, max(1, p.MaxItems))
			for j := range items {
				items[j] = display.Number([]float64{p.Min, p.Max}[random.IntN(2)])
			}
			values[p.Key] = strings.Join(items, ",")
		}
		pushes := slices.Repeat([]task.Push{{Body: 1 + random.IntN(2), Change: topSpin}}, random.IntN(20))
		wild := reflex(func([]float32) float32 { return float32([]float64{-1, 1, math.NaN()}[random.IntN(3)]) })
		balancing := taskWith(values)
		replay, err := balancing.Play(wild, task.Scene{Start: []float64{0, topSpeed, 30, -topSpin}, Pushes: pushes})
		if err != nil {
			t.Fatal(err)
		}
		for _, x := range append(replay.Cart.States, float32(balancing.run(wild, balancing.training[0]).Fitness)) {
			if x-x != 0 {
				t.Fatalf("%v: %v", values, replay.Cart.States)
			}
		}
	}
}
