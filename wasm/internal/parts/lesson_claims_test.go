package parts_test

// Each test here does what a part of a lesson tells its reader to do, and holds the part's
// words against what the demo then shows.

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/tasks/maze"
	"engram/lesson"
	"engram/site"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/panel/canvas"
	"engram/wasm/internal/panel/descent"
	"engram/wasm/internal/panel/ensemble"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/panel/network"
	"engram/wasm/internal/panel/population"
	"engram/wasm/internal/panel/versus"
	"engram/wasm/internal/puzzle"
	"engram/wasm/internal/words"
	"engram/wasm/playback"
)

// reader is at a part of a lesson.
type reader struct {
	*apptest.Page
	t    *testing.T
	part lesson.Part
}

func read(t *testing.T, name string, part int) reader {
	t.Helper()
	at := slices.IndexFunc(site.Lessons(), func(l lesson.Lesson) bool { return l.Name == name })
	return reader{apptest.Open(t, lessonLink(name, part)), t, site.Lessons()[at].Parts[part-1]}
}

// says fails unless the part has a phrase, which the test has worked out from the demo.
func (r reader) says(format string, values ...any) {
	r.t.Helper()
	if phrase := fmt.Sprintf(format, values...); !strings.Contains(r.part.HTML+r.part.Answer, phrase) {
		r.t.Errorf("%q does not say %q", r.part.Title, phrase)
	}
}

// claims fails unless the part has a phrase, and the demo bears it out.
func (r reader) claims(phrase string, holds bool) {
	r.t.Helper()
	r.says("%s", phrase)
	if !holds {
		r.t.Errorf("%q says %q, which its demo does not show", r.part.Title, phrase)
	}
}

func (r reader) set(key, value string) {
	r.Lab().Set(key, value)
	r.Settle()
}

// evolved runs the settings, and returns the result.
func (r reader) evolved() engine.Result {
	r.Evolve()
	return r.Lab().Search().Outcome.Result
}

// state returns a state of the output node, in a network that has no other.
func (r reader) state(frame, state int) float32 {
	return inside.Value(r.Lab().Replay().Inside, frame, inside.Place{Node: 1, State: state})
}

func TestTheMouseOfTheLessonsFollowsAFalseSignal(t *testing.T) {
	t.Parallel()
	for part, r := range map[playback.Part]reader{playback.Cheese: read(t, "memory", 1), playback.Gap: read(t, "finding", 4)} {
		view := apptest.Panel[*canvas.Canvas](r.Page, "world")
		if replay, _ := view.Painting(); replay.Marks.Memory == nil {
			t.Errorf("%q shows no memory beside the mouse", r.part.Title)
		}
		view.Move(part)
		r.Settle()
		world := r.Lab().Replay().Maze
		turn := slices.IndexFunc(world.Frames, func(frame maze.Frame) bool { return frame.X != world.Frames[0].X })
		followsGap := world.Frames[turn].X == world.Signal.X
		r.claims("turns to the side of the gap, and so misses the cheese", followsGap && !r.Lab().Replay().Success)
	}
}

func TestTheLessonOnMemory(t *testing.T) {
	t.Parallel()
	r := read(t, "memory", 2)
	r.evolved()
	passed, cases := r.Lab().Replay().Tally()
	r.says("In %d of %d.", passed, cases)

	r = read(t, "memory", 3)
	inspector := network.InspectorOf(r.Bench().Env)
	memory := inspector.Memory
	value := func() string { return display.Brief(float64(inside.Value(r.Lab().Replay().Inside, 15, memory))) }
	left := value()
	r.claims("the neuron that remembers", inspector.Remembers && inspector.Chosen(inspector.Nodes()) == memory.Node)
	r.claims("its inputs are the same", !inspector.Comparison.Differs[15])
	r.Lab().ShowCase(5)
	r.Settle()
	r.says("It is %s after a gap on the left, and %s after one on the right", left, value())

	r = read(t, "memory", 4)
	r.claims("score "+words.Score(r.Lab().Scores().Fitness)+" over the six mazes", r.Lab().Scores().Optimal)

	r = read(t, "memory", 5)
	r.set("corridor", "10000")
	sides := apptest.Panel[*versus.Versus](r.Page, "versus").Sides
	r.claims("on both sides, and the CTRNN on one side only",
		sides[0].Outcome == "Finds the cheese on both sides." && sides[1].Outcome == "Finds the cheese on one side only.")
	passing := func(method string) int { return r.Lab().Median(method).Value.PassedAll }
	r.says("%d with states pass, %d CTRNNs, and %d from NEAT", passing("senn"), passing("ctrnn"), passing("neat"))
}

func TestTheLessonOnACounter(t *testing.T) {
	t.Parallel()
	r := read(t, "counter", 2)
	r.says("It is %s.", display.Brief(float64(r.state(3, 1))))

	r = read(t, "counter", 3)
	step := r.Lab().LastFrame()
	for r.state(step-1, 1) < -1 {
		step--
	}
	r.claims(fmt.Sprintf("From step %d, the second 1", step), r.Lab().Scene().Sequence[step-3:step] == "011")

	r = read(t, "counter", 4)
	wasRight := r.Lab().Replay().Success
	apptest.Panel[*genes.Genes](r.Page, "genes").SetWeight(0, "3")
	r.Settle()
	answers := r.Lab().Replay().Tape.Answers
	r.claims("It says yes, which is wrong", wasRight && !r.Lab().Replay().Success && answers[len(answers)-1] > 0.5)
}

func TestTheLessonOnFindingAMemory(t *testing.T) {
	t.Parallel()
	r := read(t, "finding", 1)
	r.says("keeps up to %s", r.Lab().Spec().Get("population"))
	r.evolved()
	search := r.Lab().Search()
	finders := func(still *engine.Still) (byCase []int) {
		r.Lab().ShowMember(still, 0)
		apptest.Panel[*population.Population](r.Page, "population")
		for _, pane := range r.Lab().Replay().Panes {
			byCase = append(byCase, len(slices.DeleteFunc(slices.Clone(pane.Crowd), func(run playback.Run) bool { return !run.Success })))
		}
		return byCase
	}
	r.says("at most %d in each maze", slices.Max(finders(search.Film[0])))
	solved := search.Film[slices.IndexFunc(search.Film, func(still *engine.Still) bool { return still.Solved })]
	r.claims("most of the crowd find it in each of the four shorter mazes", 2*slices.Min(finders(solved)[:4]) > engine.MaxCrowd)

	r = read(t, "finding", 2)
	births := apptest.Panel[*descent.Births](r.Page, "births")
	better, worse := 0, 0
	for range 10 {
		r.Lab().StepBirth()
		r.Settle()
		if child, parent := births.Birth.Child.Fitness, births.Birth.Parent.Fitness; child < parent {
			better++
		} else if child > parent {
			worse++
		}
	}
	r.says("Here %d of the 10 do, %d do worse", better, worse)

	r = read(t, "finding", 3)
	ancestry := apptest.Panel[*descent.Ancestry](r.Page, "ancestry")
	steps := ancestry.Steps[:ancestry.MemoryStep()+1]
	child, parent := steps[len(steps)-1], steps[len(steps)-2]
	r.claims(fmt.Sprintf("with a memory scores %v, and its parent scored %v", child.Fitness, parent.Fitness),
		child.Fitness > parent.Fitness)

	r = read(t, "finding", 5)
	medians := func() (first, last float64) {
		r.evolved()
		search := r.Lab().Search()
		middle := func(still *engine.Still) float64 { return still.Crowd.Members[len(still.Crowd.Members)/2].Fitness }
		return middle(search.Film[0]), middle(search.Film[len(search.Film)-1])
	}
	first, without := medians()
	bestWithout := r.Lab().Scores().Fitness
	r.set("tournament", "7")
	r.set("removal", "10")
	_, with := medians()
	tens := func(score float64) float64 { return 10 * math.Round(score/10) }
	r.claims(fmt.Sprintf("No. It ends at about %v without selection, and at about %v with it", tens(without), tens(with)),
		without >= first)
	r.claims("much the same in both, since random genomes soon hit on 190", bestWithout == 190 && r.Lab().Scores().Fitness == 190)
}

func TestTheLessonOnSearching(t *testing.T) {
	t.Parallel()
	r := read(t, "evolution", 1)
	run := r.evolved()
	r.claims(fmt.Sprintf("They take about as long. This run solves the task after %s evaluations, and wastes no step after %s",
		display.Count(*run.SolvedAt), display.Count(*run.OptimalAt)), math.Round(float64(*run.OptimalAt)/float64(*run.SolvedAt)) == 2)

	r = read(t, "evolution", 2)
	history := r.evolved().History
	start := slices.IndexFunc(history, func(gain [2]float64) bool { return gain[1] == 92 })
	plateau, next, leap := history[start], history[start+1], history[start+2]
	r.claims(fmt.Sprintf("stays at 92 for over a thousand evaluations, and then drops to %v within a hundred more", leap[1]),
		next[0]-plateau[0] > 1000 && leap[0]-next[0] < 100)

	r = read(t, "evolution", 3)
	behaviours := func() int {
		r.evolved()
		return r.Lab().Search().Progress.Snapshot.Behaviours
	}
	without := behaviours()
	r.set("niches", "true")
	r.says("Only %d at the end, against all %d with niches", without, behaviours())

	r = read(t, "evolution", 4)
	var needs []int
	for _, seed := range []string{"1", "2", "3"} {
		r.set("seed", seed)
		needs = append(needs, *r.evolved().SolvedAt)
	}
	r.claims(fmt.Sprintf("Over three times: they need %s, %s and %s", display.Count(needs[0]), display.Count(needs[1]),
		display.Count(needs[2])), slices.Max(needs) > 3*slices.Min(needs))
}

func TestTheLessonOnSelection(t *testing.T) {
	t.Parallel()
	r := read(t, "selection", 2)
	tables := apptest.Panel[*ensemble.Selection](r.Page, "selection").Selection.Tables
	r.says("%d tables of %d entries make %d trials", len(tables), len(tables[0]), len(tables)*len(tables[0]))

	r = read(t, "selection", 3)
	// A row of the table has a method's name, its bits, and then its sum.
	sum := func(id string) string {
		return regexp.MustCompile(`[01?]{8}(\d\d)`).FindStringSubmatch(r.Texts()[id])[1]
	}
	first, err := puzzle.Parse(nil)
	if err != nil {
		t.Fatal(err)
	}
	highest := 0.0
	for _, table := range first.Tables() {
		highest += slices.Max(table)
	}
	r.says("add up to %v, but the tables share their bits, and the best is %s. Greedy choice gets %s.",
		highest, sum("by-programme"), sum("by-greedy"))

	r = read(t, "selection", 4)
	view := apptest.Panel[*ensemble.Selection](r.Page, "selection")
	optimum, before := view.Selection.Chosen.Objective, r.Lab().Scores().Test.Passed
	falls := 0
	for probe := range view.Selection.N {
		view.Flip(r.Lab(), probe)
		r.Settle()
		passed := r.Lab().Scores().Test.Passed
		r.claims("The sum never rises", view.Selection.Chosen.Objective <= optimum && passed <= before)
		if passed < before {
			falls++
		}
		r.Lab().Reset()
		r.Settle()
	}
	r.says("falls for %d of the %d probes, and stays at %d for the rest", falls, view.Selection.N, before)

	r = read(t, "selection", 5)
	allOn := r.evolved()
	r.set("selection", "exact")
	exact := r.evolved()
	r.says("stays up from %d of the 100 test starts. With the exact selection it stays up from %d.",
		allOn.Test.Passed, exact.Test.Passed)
	_, allOnRest, _ := strings.Cut(string(allOn.Model), `"tables"`)
	_, exactRest, _ := strings.Cut(string(exact.Model), `"tables"`)
	r.claims("The reservoir, the weights and the tables are the same", allOnRest != "" && allOnRest == exactRest)
}

func TestTheLessonOnAClaim(t *testing.T) {
	t.Parallel()
	r := read(t, "claim", 1)
	var passed []any
	for _, seed := range []string{"1", "2", "3"} {
		r.set("seed", seed)
		passed = append(passed, r.evolved().Test.Passed)
	}
	r.says("They pass %d, %d and %d starts", passed...)

	r = read(t, "claim", 3)
	r.says("It passes %d.", r.evolved().Test.Passed)
}
