package parts_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel/descent"
	"engram/wasm/internal/panel/population"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/words"
)

// solvedSoon is a search that solves its task, and ends soon afterwards.
const solvedSoon = "task=t-maze-signal&seed=2&max-evaluations=2500"

// playFilm plays the film to its end, and returns the evaluations of each still that it showed.
func playFilm(p *apptest.Page, eachTick func()) (shown []int, seconds float64) {
	const tick = 0.25
	l := p.Lab()
	l.ToggleFilm()
	for p.Settle(); l.PlaysFilm(); p.Settle() {
		shown = append(shown, l.Take().Shown.Source.Still.Evaluations)
		eachTick()
		p.Bench().Advance(tick)
		seconds += tick
	}
	return slices.Compact(shown), seconds
}

func TestTheFilmRunsFromTheFirstPopulationToTheResult(t *testing.T) {
	p := apptest.Open(t, solvedSoon)
	p.Evolve()
	l := p.Lab()
	film := l.Search().Film
	var outcomes []string
	shown, seconds := playFilm(p, func() { outcomes = append(outcomes, p.Texts()["outcome"]) })
	solved := film[slices.IndexFunc(film, func(still *engine.Still) bool { return still.Solved })]
	if shown[0] != film[0].Evaluations || !slices.IsSorted(shown) || !slices.Contains(shown, solved.Evaluations) {
		t.Errorf("it shows the stills at %v, and the first solution is at %d", shown, solved.Evaluations)
	}
	if seconds < 10 || seconds > 16 || l.Model() != l.Search().Outcome {
		t.Errorf("after %v seconds it shows %s", seconds, l.Model().Label())
	}
	if strings.Contains(outcomes[0], "6 of 6") {
		t.Errorf("the film opens with %q", outcomes[0])
	}
	p.Expect("outcome", "6 of 6 mazes")
}

func TestWithReducedMotionTheFilmSteps(t *testing.T) {
	tab := apptest.NewDevice(solvedSoon)
	tab.Facts.ReducedMotion = true
	p := apptest.OpenOn(t, tab)
	p.Evolve()
	l := p.Lab()
	shown, _ := playFilm(p, func() {
		if l.Playing || l.Playhead() != l.PlayheadEnd() {
			t.Fatalf("the playhead is at %d of %d, and playing is %v", l.Playhead(), l.PlayheadEnd(), l.Playing)
		}
	})
	if len(shown) < 5 {
		t.Errorf("it steps through %v", shown)
	}
}

func TestAWatchedSearchShowsEachHighlightAsItComes(t *testing.T) {
	p := apptest.Open(t, solvedSoon)
	l := p.Lab()
	l.Evolve()
	var shown []int
	for l.Busy() {
		if model := l.Model(); model.Origin == lab.Live {
			shown = append(shown, model.Still.Evaluations)
		}
		p.SettleBesideSearch() // The next highlight waits until this one is in the picture.
		p.Replies.Deliver(0)
	}
	shown = slices.Compact(shown)
	if want := []int{32, 128, 390, 1120, 1248}; !slices.Equal(shown, want) {
		t.Errorf("it shows the stills at %v, want %v", shown, want)
	}
}

func TestADotOfThePopulationPlaysThatMember(t *testing.T) {
	for link, noun := range map[string]string{
		"task=t-maze-exploration&preset=paper&population=100&max-evaluations=400": "Genome",
		"task=t-maze-exploration&method=neat&max-evaluations=400":                 "Network",
		"task=double-pole&preset=paper&n=6&k=1":                                   "Table entry",
	} {
		p := apptest.Open(t, link)
		p.Evolve()
		view := apptest.Panel[*population.Population](p, "population")
		p.Expect("census", fmt.Sprint(view.Still.Crowd.Size, " "))
		member := view.Still.Crowd.Members[5]
		p.Lab().ShowMember(view.Still, 5)
		p.Settle()
		p.Expect("origin", fmt.Sprintf("%s %d of", noun, member.Rank))
		p.Expect("member", "score of "+words.Score(p.Lab().Scores().Fitness)+" ")
		p.Reload()
		p.Expect("origin", noun)
	}
}

func TestBirthsGoOneAtATimeAndThenResume(t *testing.T) {
	unbroken := apptest.Open(t, solvedSoon)
	unbroken.Evolve()

	p := apptest.Open(t, solvedSoon)
	l := p.Lab()
	births := apptest.Panel[*descent.Births](p, "births")
	last := 0
	for range 10 {
		l.StepBirth()
		p.Settle()
		birth := births.Birth
		if l.State() != activity.Paused || last > 0 && birth.Child.Number != last+1 {
			t.Fatalf("after child %d it is %s at child %d", last, l.State(), birth.Child.Number)
		}
		last = birth.Child.Number
		if take := l.Take(); !bytes.Equal(take.Shown.Model, birth.After) || !bytes.Equal(take.Shown.Source.Parent, birth.Before) {
			t.Errorf("the picture is not of child %d and its parent", last)
		}
		p.Expect("birth", "one of 32 born on island 4")
		p.Expect("birth-change", birth.Operators[0])
		p.Expect("birth-scores", "Child "+words.Score(birth.Child.Fitness))
		rules := p.Texts()["child-rules"]
		change := births.Genome.Change().String()
		if strings.Contains(change, "gene") && !strings.Contains(rules, "<ins>") && !strings.Contains(rules, "<del>") {
			t.Errorf("%s, but nothing is marked in %s", change, rules)
		}
	}
	l.Resume()
	p.Settle()
	p.Expect("origin", "Trained here")
	p.Expect("provenance", unbroken.Lab().Scores().Digest)
}

func TestAnAncestryAccountsForEveryBirth(t *testing.T) {
	p := apptest.Open(t, solvedSoon)
	p.Evolve()
	winner := p.Lab().Scores().Digest
	view := apptest.Panel[*descent.Ancestry](p, "ancestry")
	births := 0
	for i, step := range view.Steps {
		view.Choose(i)
		p.Settle()
		if view.Chosen != i || p.Lab().Scores().Fitness != step.Fitness {
			t.Fatalf("step %d claims %v, but step %d plays with %v", i, step.Fitness, view.Chosen, p.Lab().Scores().Fitness)
		}
		births += 1 + step.Folded
	}
	p.Expect("provenance", winner)
	p.Expect("line", fmt.Sprint(births-1, " births from a founder"))
	view.Choose(view.MemoryStep())
	p.Settle()
	p.Expect("ancestor-story", "memory first works")
}

func TestAnAncestryIsOfTheRunOnRecord(t *testing.T) {
	p := apptest.Open(t, solvedSoon)
	p.Evolve()
	result := *p.Lab().Scores()
	p.Reload()
	view := apptest.Panel[*descent.Ancestry](p, "ancestry")
	if last := view.Steps[len(view.Steps)-1]; !bytes.Equal(last.Model, result.Model) {
		t.Error("after a reload the line does not end in the result")
	}

	// A file may claim a search that does not lead to its model.
	p.Lab().Open(lab.FromResult(forged(t, result), lab.Saved, ""), nil)
	p.Settle()
	p.Expect("tracing", "leads to another model")
}

func forged(t *testing.T, result engine.Result) engine.Result {
	t.Helper()
	var err error
	if result.Spec, err = result.Spec.With(map[string]string{"seed": "3"}); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAFinishedRunInvitesOnlyWhatTheLinkAllows(t *testing.T) {
	for options, want := range map[string]string{
		"":                          "stretch play ancestry share",
		"&lock=corridor":            "play ancestry share",
		"&embed=1&hide=tools":       "ancestry",
		"&embed=1&hide=inside,play": "stretch",
	} {
		p := apptest.Open(t, "")
		p.Go(solvedSoon+options, screen.ByLink)
		p.ExpectNothingIn("next-play", "next-share")
		p.Evolve()
		texts := p.Texts()
		got := slices.DeleteFunc(strings.Fields("stretch play push starts ancestry share"), func(id string) bool {
			return texts["next-"+id] == ""
		})
		if strings.Join(got, " ") != want {
			t.Errorf("with %q it offers %v, want %s", options, got, want)
		}
	}
}
