package engine_test

import (
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
)

func specOfLink(t *testing.T, link string) engine.Spec {
	t.Helper()
	parsed, err := engine.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Spec
}

// outcomeOf returns what a run found, without the spec that its digest would include.
func outcomeOf(t *testing.T, link string) string {
	t.Helper()
	return string(methodtest.Run(t, specOfLink(t, link), engine.Options{Threads: 1}).Model)
}

func TestAKeyIsCalledIdleOnlyIfItChangesNothing(t *testing.T) {
	const small = "task=t-maze-signal&corridor=3&hidden=2&population=20&max-evaluations=1500&"
	for _, c := range []struct {
		link, change string
		idle         bool
	}{
		{small + "preset=paper", "tournament=2", false},
		{small + "preset=paper", "removal=2", false},
		{small + "preset=paper", "operators=ChangeWeights:3", false},
		{small + "preset=paper&tournament=1", "gene-cost=5", false},
		{small + "preset=paper&removal=1", "gene-cost=5", false},
		{small + "parents=lexicase", "tournament=2", false},
		{small + "parents=lexicase", "finalists=1", false},
		{small + "removal=1", "gene-cost=0", false},
		{small + "removal=1&niches=false", "gene-cost=5", true},
		{small + "removal=1&niches=false&parents=tournament", "gene-cost=5", false},
		{"task=t-maze-signal&preset=paper&max-evaluations=300", "tournament=2", true},
		{"task=t-maze-signal&max-evaluations=100", "niches=false", true},
	} {
		changed := c.link + "&" + c.change
		if same := outcomeOf(t, c.link) == outcomeOf(t, changed); same != c.idle {
			t.Errorf("%s: that %s leaves the model as it is, is %v", c.link, c.change, same)
		}
		if notes := specOfLink(t, changed).IdleNotes(); (len(notes) > 0) != c.idle {
			t.Errorf("%s has the notes %q", changed, notes)
		}
	}
}

func TestTheNotesFollowTheSteeringKeys(t *testing.T) {
	for link, c := range map[string]struct{ has, lacks string }{
		"preset=paper":                        {"The best of 7 random genomes", "steered away"},
		"preset=paper&tournament=1&removal=4": {"A random genome is its parent", "worst of 10"},
		"preset=paper&cycles=3&gene-cost=1":   {"by gene-cost=1 and cycles=3.", "tournament="},
		"preset=paper&patience=3":             {"gained nothing for 3 pseudo-generations", "for 15"},
		"niches=false":                        {"Niches are off", "keeps one genome"},
		"parents=tournament":                  {"the best of 3", "cases in random order"},
	} {
		notes := specOfLink(t, "task=t-maze-signal&"+link).Notes()
		text := strings.Join(slices.Concat(notes.How, notes.Differences), " ")
		if !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
			t.Errorf("%s: want %q and not %q in: %s", link, c.has, c.lacks, text)
		}
	}
}

func TestAModelKeepsItsCycles(t *testing.T) {
	for _, task := range []string{"t-maze-signal", "two-in-a-row", "double-pole"} {
		link := "method=senn&max-evaluations=600&hidden=2&task=" + task
		run := methodtest.Run(t, specOfLink(t, link+"&cycles=3"), engine.Options{Threads: 1})
		again, err := run.Rescore()
		if err != nil || again.Digest != run.Digest {
			t.Errorf("%s: the digest %s became %s, with the error %v", task, run.Digest, again.Digest, err)
		}
		if string(run.Model) == outcomeOf(t, link) {
			t.Errorf("%s: 3 cycles give the model that 2 give", task)
		}
	}
}
