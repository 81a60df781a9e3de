package environment

import (
	"fmt"
	"slices"
	"strconv"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/task"
)

// Replay is one episode of an environment.
type Replay struct {
	// Columns are "reward", the names of the actions, and those of the observations.
	Columns []string `json:"columns"`
	// Values has a number for each column in each frame. A frame's reward and
	// actions are those that led to its observations, and are 0 in frame 0.
	Values task.Floats `json:"values"`
}

// Trace implements [task.Recording].
func (r *Replay) Trace(caseNumber int) task.Trace {
	trace := task.Trace{Columns: []string{"case", "step"}}
	for _, name := range r.Columns {
		trace.Columns = append(trace.Columns, display.Cell(name))
	}
	for frame := range slices.Chunk(r.Values, len(r.Columns)) {
		place := []string{strconv.Itoa(caseNumber), strconv.Itoa(len(trace.Rows))}
		trace.Rows = append(trace.Rows, append(place, display.Float32s(frame...)...))
	}
	return trace
}

// Play implements [task.Task]. The cases are the validation starts and then
// those of the test. A scene can choose the case, and nothing else.
func (t *episodic) Play(network task.Network, scene task.Scene) (*task.Replay, error) {
	from, err := t.startOf(scene)
	if err != nil {
		return nil, err
	}
	recording := &Replay{Columns: slices.Concat([]string{"reward"}, t.description.Actions, t.description.Observations)}
	replay := task.NewReplay(network, caseNames())
	replay.Training = validationStarts
	replay.World = recording
	outcome := t.run(network, from, func(reward float64) {
		recording.Values = append(recording.Values, float32(reward))
		recording.Values = append(recording.Values, t.actions...)
		recording.Values = append(recording.Values, t.observations...)
		replay.AddFrame(network)
	})
	replay.Success = outcome.Solved
	replay.Outcome = describe(outcome)
	return replay, nil
}

func (t *episodic) startOf(scene task.Scene) (start, error) {
	const cases = validationStarts + testStarts
	inapplicable := func(key string) (start, error) {
		return start{}, input.KeyErrorf(key, "does not apply to task %s", t.description.Name)
	}
	switch {
	case scene.Sequence != "":
		return inapplicable("sequence")
	case scene.Start != nil:
		return inapplicable("start")
	case scene.Pushes != nil:
		return inapplicable("pushes")
	case scene.Hand != nil:
		return inapplicable("hand")
	case scene.Case < 0 || scene.Case >= cases:
		return start{}, input.KeyErrorf("case", "%d is not one of the task's cases, 0 to %d", scene.Case, cases-1)
	case scene.Case < validationStarts:
		return validationStart(scene.Case), nil
	}
	return testStart(scene.Case - validationStarts), nil
}

func caseNames() []string {
	var names []string
	for i := range validationStarts {
		names = append(names, "Validation start "+strconv.Itoa(i+1))
	}
	for i := range testStarts {
		names = append(names, "Test start "+strconv.Itoa(i+1))
	}
	return names
}

func describe(outcome task.Outcome) string {
	steps := display.Counted(outcome.Steps, "step")
	switch {
	case outcome.Solved:
		return fmt.Sprintf("Succeeds in %s, with a reward of %.4g.", steps, outcome.Fitness)
	case outcome.Fitness == task.WorstFitness:
		return fmt.Sprintf("Breaks down at step %s, where a number becomes infinite or NaN.", display.Count(outcome.Steps))
	}
	return fmt.Sprintf("Fails after %s, with a reward of %.4g.", steps, outcome.Fitness)
}
