package cart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/task"
)

// The limits of a start or a push.
const (
	topSpeed  = 10  // m/s
	topSpin   = 360 // degrees/s
	maxPushes = 1000
)

// encore is the least number of steps that a replay goes on for after a push, so
// that one near the end still shows what it does.
const encore = 300

// maxFrames limits a replay that pushes or a hand have made longer.
const maxFrames = 10_000

func checkStart(start []float64) error {
	if len(start) != 4 {
		return input.KeyErrorf("start", "needs 4 numbers, and has %d", len(start))
	}
	for i, part := range []struct {
		name, unit string
		limit      float64
	}{
		{"the cart's position", " m", trackLimit}, {"the cart's speed", " m/s", topSpeed},
		{"the pole's angle", "°", angleLimit / degree}, {"the pole's speed", "°/s", topSpin},
	} {
		if !(math.Abs(start[i]) <= part.limit) {
			return input.KeyErrorf("start", "%s, %g%s, is beyond ±%g%[3]s", part.name, start[i], part.unit, part.limit)
		}
	}
	return nil
}

func checkPushes(pushes []task.Push) error {
	if len(pushes) > maxPushes {
		return input.KeyErrorf("pushes", "%d is above the limit of %d", len(pushes), maxPushes)
	}
	for i, push := range pushes {
		limit := float64(topSpin)
		if push.Body == 0 {
			limit = topSpeed
		}
		switch {
		case push.Step < 0 || push.Step > maxFrames:
			return input.KeyErrorf("pushes", "push %d is at step %d, outside 0 to %d", i+1, push.Step, maxFrames)
		case push.Body < 0 || push.Body > 2:
			return input.KeyErrorf("pushes", "push %d is on body %d; 0 is the cart, and 1 and 2 are the poles", i+1, push.Body)
		case !(math.Abs(push.Change) <= limit):
			return input.KeyErrorf("pushes", "push %d changes a speed by %g, beyond ±%g", i+1, push.Change, limit)
		}
	}
	return nil
}

func checkHand(forces []float64) error {
	if len(forces) > maxFrames {
		return input.KeyErrorf("hand", "%d steps is above the limit of %d", len(forces), maxFrames)
	}
	for i, force := range forces {
		if !(math.Abs(force) <= MaxForce) {
			return input.KeyErrorf("hand", "the force at step %d, %g N, is beyond ±%d N", i+1, force, MaxForce)
		}
	}
	return nil
}

// stage checks a scene and returns its episode.
func (t *balancing) stage(scene task.Scene) (plan trial, err error) {
	switch {
	case scene.Case < 0 || scene.Case > testStarts:
		return plan, input.KeyErrorf("case", "%d is not one of the cart's cases, 0 to %d", scene.Case, testStarts)
	case scene.Sequence != "":
		return plan, input.KeyErrorf("sequence", "does not apply to the cart")
	case len(scene.Start) > 0:
		if err := checkStart(scene.Start); err != nil {
			return plan, err
		}
		plan = from([4]float64(scene.Start), episodeSteps)
	case scene.Case == 0:
		plan = t.training[0]
	default:
		plan = from(testStart(scene.Case-1), episodeSteps)
	}
	if err := checkPushes(scene.Pushes); err != nil {
		return plan, err
	}
	if scene.Hand != nil {
		plan.length = len(*scene.Hand)
		return plan, checkHand(*scene.Hand)
	}
	for _, push := range scene.Pushes {
		plan.length = max(plan.length, min(push.Step+encore, maxFrames))
	}
	return plan, nil
}

// Play implements [task.Scored]. Under a hand, the network watches and is not obeyed.
func (t *balancing) Play(network task.Network, scene task.Scene) (*task.Replay, error) {
	plan, err := t.stage(scene)
	if err != nil {
		return nil, err
	}
	pushes := slices.SortedStableFunc(slices.Values(scene.Pushes), func(a, b task.Push) int { return cmp.Compare(a.Step, b.Step) })
	_, squashed := network.(task.Squashed)
	network.Reset()
	replay := task.NewReplay(network, slices.Clone(caseNames()))
	recording := &Replay{
		Hanging: t.hanging, Lengths: t.lengths, Seconds: timeStep * float64(t.plant.substeps), Track: trackLimit, Angle: angleLimit,
		Pushes: pushes,
	}
	replay.World = recording
	e := t.begin(plan)
	record := func(force float32) {
		recording.States = append(append(recording.States, force), e.state[:]...)
		replay.AddFrame(network)
	}

	for force := float32(0); ; {
		for ; len(pushes) > 0 && pushes[0].Step == e.steps; pushes = pushes[1:] {
			e.state.push(pushes[0])
		}
		record(force)
		if e.steps == e.length {
			replay.Success = e.steps >= episodeSteps
			replay.Outcome = fmt.Sprintf("%s for %s.", t.feat(), display.Counted(e.steps, "step"))
			return replay, nil
		}
		force = t.ask(e, network, squashed)
		if scene.Hand != nil {
			force = float32((*scene.Hand)[e.steps])
		}
		if before := e.state; !t.advance(e, force) {
			replay.Outcome = fmt.Sprintf("%s at step %s.", t.failure(&e.state), display.Count(e.steps+1))
			if !e.state.plausible() {
				e.state = before
			}
			record(force)
			return replay, nil
		}
	}
}

func (s *state) push(push task.Push) {
	if push.Body == 0 {
		s[velocity] += float32(push.Change)
	} else {
		s[velocity+2*push.Body] += float32(push.Change * degree)
	}
}

// plausible reports whether a failed state is fit to draw. Violent pushes on a
// light cart can throw a pole so far in one step that the integration breaks down.
func (s *state) plausible() bool {
	return !slices.ContainsFunc(s[:], func(x float32) bool { return !(abs(x) < 1e4) })
}

// failure begins a sentence about why an episode failed.
func (t *balancing) failure(s *state) string {
	if abs(s[position]) > trackLimit {
		return "The cart runs off the track"
	}
	pole := "short"
	if (abs(s[angle1]) > angleLimit) == (t.lengths[0] >= t.lengths[1]) {
		pole = "long"
	}
	if t.hanging {
		return "The " + pole + " pole swings past 36°"
	}
	return "The " + pole + " pole falls"
}
