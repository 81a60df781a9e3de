package cart_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"engram/engine/display"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
	"engram/engine/tasks/cart"
)

// newCart builds the task from keys such as "physics=hanging noise=0.1". The
// preset is the paper's, unless they say otherwise.
func newCart(t *testing.T, keys string) task.FixedStart {
	t.Helper()
	values := map[string]string{"preset": param.Paper, "seed": "1"}
	for _, p := range cart.DoublePole.Params {
		values[p.Key] = p.Default
	}
	for pair := range strings.FieldsSeq(keys) {
		key, value, _ := strings.Cut(pair, "=")
		values[key] = value
	}
	built, err := cart.DoublePole.Builder.Build(param.NewValues(values), "")
	if err != nil {
		t.Fatal(err)
	}
	return built.(task.FixedStart)
}

// A reflex is a network with no memory, whose output is its share of the full force.
type reflex func(sensors []float32) float32

func (reflex) Reset()                             {}
func (reflex) Squashed()                          {}
func (reflex) Memory() []float32                  { return nil }
func (r reflex) Step(sensors []float32) []float32 { return []float32{r(sensors)} }

var (
	noForce = reflex(func([]float32) float32 { return 0 })
	spring  = reflex(func(sensors []float32) float32 { return -sensors[0] * 2.4 / cart.MaxForce }) // F = −x
)

// The columns of a frame.
const (
	force = iota
	x
	xDot
	theta1
	theta1Dot
	theta2
	theta2Dot
)

// play returns a replay, and the numbers of each of its frames.
func play(t *testing.T, poles task.Task, network task.Network, scene task.Scene) (*task.Replay, [][]float32) {
	t.Helper()
	replay, err := poles.Play(network, scene)
	if err != nil {
		t.Fatal(err)
	}
	states := []float32(replay.World.(*cart.Replay).States)
	return replay, slices.Collect(slices.Chunk(states, cart.Columns))
}

func score(poles task.Scored, network task.Network) task.Score {
	var s task.Score
	poles.Score(network, &s)
	return s
}

func TestWithNoForceUprightPolesFallAndHangingOnesSwing(t *testing.T) {
	replay, _ := play(t, newCart(t, ""), noForce, task.Scene{})
	if replay.Outcome != "The short pole falls at step 22." || replay.Frames != 23 || replay.Success {
		t.Errorf("upright: %q in %d frames, with success %v", replay.Outcome, replay.Frames, replay.Success)
	}
	lasts, steps := newCart(t, "physics=hanging").Endures(noForce)
	if !lasts || steps != 100_000 {
		t.Errorf("hanging: fails at step %d", steps)
	}
}

func TestHangingPolesNeedLittleControl(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the whole test twice")
	}
	poles := newCart(t, "physics=hanging")
	if passed := poles.Assess(spring).Test.Passed; passed != 625 {
		t.Errorf("F = −x survives %d starts, want 625", passed)
	}
	unforced := poles.Assess(noForce)
	if unforced.Test.Passed != 125 {
		t.Errorf("no force survives %d starts, want 125", unforced.Test.Passed)
	}
	for i := 0; i < unforced.Test.Cases; i += 31 {
		replay, _ := play(t, poles, noForce, task.Scene{Case: i + 1})
		if replay.Success != unforced.Passed[i] {
			t.Errorf("start %d: the replay and the test disagree", i)
		}
	}
}

func size(x float32) float64 { return math.Abs(float64(x)) }

func TestDampingFitnessFollowsTheReplay(t *testing.T) {
	poles := newCart(t, "physics=hanging")
	_, frames := play(t, poles, spring, task.Scene{})
	motion := 0.0
	for _, frame := range frames[900:] {
		motion += size(frame[x]) + size(frame[xDot]) + size(frame[theta1]) + size(frame[theta1Dot])
	}
	want := 0.1 + 0.9*0.75/motion
	if got := score(poles, spring).Fitness; math.Abs(got-want) > 1e-6 {
		t.Errorf("the fitness is %v, want %v", got, want)
	}
}

func TestQuickFitnessFollowsTheReplay(t *testing.T) {
	const angleLimit = 36 * math.Pi / 180
	poles := newCart(t, "physics=hanging preset=quick")
	_, frames := play(t, poles, spring, task.Scene{})
	earned := 0.0
	for _, frame := range frames[1:] {
		deviation := size(frame[x])/2.4 + (size(frame[theta1])+size(frame[theta2]))/angleLimit
		earned += 1 - deviation/3
	}
	// The first part of a score is the penalty of the training start.
	want := 1 / (1 + earned/1000)
	if got := score(poles, spring).Parts[0]; math.Abs(float64(got)-want) > 1e-6 {
		t.Errorf("the penalty is %v, want %v", got, want)
	}
}

func TestQuickScoresManyStarts(t *testing.T) {
	poles := newCart(t, "physics=hanging preset=quick")
	if s := score(poles, spring); len(s.Parts) != 50 || !s.Solved || s.Fitness < 45 || s.Fitness >= 51 {
		t.Errorf("validation: %+v", s)
	}
	round := func(number int) []task.Outcome {
		return slices.Clone(poles.RunRound(number, task.Solo{Network: spring}))
	}
	first := round(0)
	second := round(1)
	firstAgain := round(0)
	if len(first) != poles.RoundSize() || slices.Equal(first, second) || !slices.Equal(first, firstAgain) {
		t.Errorf("rounds 0, 1 and 0 give %v, %v and %v", first, second, firstAgain)
	}
}

func TestAPushChangesOneSpeedAndLengthensTheReplay(t *testing.T) {
	poles := newCart(t, "physics=hanging")
	_, calm := play(t, poles, spring, task.Scene{})
	_, pushed := play(t, poles, spring, task.Scene{Pushes: []task.Push{{Step: 990, Body: 2, Change: 90}}})
	if !slices.EqualFunc(calm[:990], pushed[:990], slices.Equal) {
		t.Error("a push changed the steps before it")
	}
	want := slices.Clone(calm[990])
	want[theta2Dot] += math.Pi / 2
	if !slices.Equal(pushed[990], want) || len(pushed) != 1291 {
		t.Errorf("got %v and %d frames, want %v and 1291", pushed[990], len(pushed), want)
	}
}

func TestAHandDrivesFromAChosenStart(t *testing.T) {
	scene := task.Scene{Start: []float64{1, 0, 18, 0}, Hand: &[]float64{3, -4}}
	_, frames := play(t, newCart(t, "physics=hanging"), spring, scene)
	if len(frames) != 3 {
		t.Fatalf("got %d frames, want 3", len(frames))
	}
	if frames[0][x] != 1 || frames[0][theta1] != math.Pi/10 || frames[1][force] != 3 || frames[2][force] != -4 {
		t.Errorf("got the frames %v", frames)
	}
}

func TestNoiseIsSeeded(t *testing.T) {
	fitness := func(seed string) float64 {
		return score(newCart(t, "physics=hanging noise=0.05 seed="+seed), spring).Fitness
	}
	first := fitness("1")
	if again := fitness("1"); again != first {
		t.Errorf("one seed scores %v and %v", first, again)
	}
	if fitness("2") == first {
		t.Errorf("two seeds both score %v", first)
	}
}

func TestBadScenesAreRefused(t *testing.T) {
	for want, scene := range map[string]task.Scene{
		"case: 626 is not":                                  {Case: 626},
		"sequence: does not apply":                          {Sequence: "ab"},
		"start: needs 4 numbers":                            {Start: []float64{1}},
		"start: the cart's position, 3 m, is beyond ±2.4 m": {Start: []float64{3, 0, 0, 0}},
		"start: the pole's angle, NaN":                      {Start: []float64{0, 0, math.NaN(), 0}},
		"pushes: push 1 is at step -1":                      {Pushes: []task.Push{{Step: -1}}},
		"pushes: push 1 is on body 3":                       {Pushes: []task.Push{{Body: 3}}},
		"pushes: push 1 changes a speed by 11":              {Pushes: []task.Push{{Change: 11}}},
		"hand: the force at step 2":                         {Hand: &[]float64{0, 11}},
	} {
		if _, err := newCart(t, "").Play(noForce, scene); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func pick[T any](random *num.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// extremeKeys sets each number of the physics to one of its limits.
func extremeKeys(random *num.Rand) string {
	keys := "physics=" + pick(random, "upright", "hanging") + " preset=" + pick(random, param.Quick, param.Paper)
	for _, p := range cart.DoublePole.Params {
		if p.Key == "physics" || p.Key == "start" {
			continue
		}
		numbers := make([]string, max(1, p.MaxItems))
		for i := range numbers {
			numbers[i] = display.Number(pick(random, p.Min, p.Max))
		}
		keys += " " + p.Key + "=" + strings.Join(numbers, ",")
	}
	return keys
}

func TestExtremesStayFinite(t *testing.T) {
	for i := range 300 {
		random := num.NewRand(1, "extremes", i)
		keys := extremeKeys(random)
		poles := newCart(t, keys)
		erratic := reflex(func([]float32) float32 { return float32(pick(random, -1, 1, math.NaN())) })
		flick := task.Push{Body: pick(random, 1, 2), Change: 360}
		scene := task.Scene{Start: []float64{0, 10, 30, -360}, Pushes: slices.Repeat([]task.Push{flick}, random.IntN(20))}

		_, frames := play(t, poles, erratic, scene)
		numbers := slices.Concat(frames...)
		for _, outcome := range poles.RunRound(0, task.Solo{Network: erratic}) {
			numbers = append(numbers, float32(outcome.Fitness))
		}
		for _, number := range numbers {
			if math.IsNaN(size(number)) || math.IsInf(size(number), 0) {
				t.Fatalf("%s: %v", keys, numbers)
			}
		}
	}
}
