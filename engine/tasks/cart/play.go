package cart

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"engram/engine/display"
	"engram/engine/task"
)

// Play implements [task.Task]. Case 0 is the training start, and the rest are the test's.
//
// A scene's Start is x, ẋ, θ₁ and θ̇₁, in m, m/s, degrees and degrees/s. A push on
// body 0 changes the cart's speed, in m/s, and one on body 1 or 2 changes a pole's,
// in degrees/s. Hand holds forces in newtons; the network then watches, and is not obeyed.
func (t *doublePole) Play(network task.Network, scene task.Scene) (*task.Replay, error) {
	p, err := t.planOf(scene)
	if err != nil {
		return nil, err
	}
	pushes := slices.Clone(scene.Pushes)
	slices.SortStableFunc(pushes, func(a, b task.Push) int { return cmp.Compare(a.Step, b.Step) })

	_, squashed := network.(task.Squashed)
	network.Reset()
	e := t.begin(p)
	recording := &Replay{
		Hanging: t.hanging,
		Lengths: t.poleLengths,
		Seconds: timeStep * float64(t.physics.substeps),
		Track:   trackLimit,
		Angle:   angleLimit,
		Pushes:  pushes,
	}
	replay := task.NewReplay(network, slices.Clone(caseNames()))
	replay.World = recording
	record := func(force float32) {
		recording.States = append(recording.States, force)
		recording.States = append(recording.States, e.state[:]...)
		replay.AddFrame(network)
	}

	pushes = e.takePushes(pushes)
	record(0)
	for e.survived < e.steps {
		force := t.chooseForce(e, network, squashed)
		if scene.Hand != nil {
			force = float32((*scene.Hand)[e.survived])
		}
		before := e.state
		if alive := t.advance(e, force); !alive {
			replay.Outcome = fmt.Sprintf("%s at step %s.", t.describeFailure(&e.state), display.Count(e.survived+1))
			if !e.state.drawable() {
				e.state = before
			}
			record(force)
			return replay, nil
		}
		pushes = e.takePushes(pushes)
		record(force)
	}
	replay.Success = e.survived >= episodeSteps
	replay.Outcome = fmt.Sprintf("%s for %s.", t.describeSuccess(), display.Counted(e.survived, "step"))
	return replay, nil
}

// caseNames names the training start, and then those of the test.
var caseNames = sync.OnceValue(func() []string {
	names := []string{"Training start"}
	for i := range testStarts {
		s := testStart(i)
		name := fmt.Sprintf("%.3g m, %.3g m/s, %.3g°, %.3g°/s", s[position], s[velocity], s[angle1], s[spin1])
		names = append(names, name)
	}
	return names
})

// takePushes applies the pushes that are due now, from a list in order of time. It returns the rest.
func (e *episode) takePushes(pushes []task.Push) []task.Push {
	for len(pushes) > 0 && pushes[0].Step == e.survived {
		switch push := pushes[0]; push.Body {
		case cartBody:
			e.state[velocity] += float32(push.Change)
		case longPoleBody:
			e.state[spin1] += float32(push.Change * degree)
		case shortPoleBody:
			e.state[spin2] += float32(push.Change * degree)
		}
		pushes = pushes[1:]
	}
	return pushes
}

// drawable reports whether a failed state is fit to draw. Violent pushes on a
// light cart can throw a pole so far in one step that the integration breaks down.
func (s *state) drawable() bool {
	for _, x := range s {
		if !within(float64(x), 1e4) {
			return false
		}
	}
	return true
}

// describeSuccess begins a sentence about an episode that lasted.
func (t *doublePole) describeSuccess() string {
	if t.hanging {
		return "Keeps the cart and its hanging poles within bounds"
	}
	return "Balances both upright poles"
}

// describeFailure begins a sentence about an episode that failed in some state.
func (t *doublePole) describeFailure(s *state) string {
	if abs(s[position]) > trackLimit {
		return "The cart runs off the track"
	}
	// The user may have made the second pole the longer one.
	firstFell := abs(s[angle1]) > angleLimit
	firstIsLong := t.poleLengths[0] >= t.poleLengths[1]
	pole := "short"
	if firstFell == firstIsLong {
		pole = "long"
	}
	if t.hanging {
		return "The " + pole + " pole swings past 36°"
	}
	return "The " + pole + " pole falls"
}
