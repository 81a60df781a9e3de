package engine_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/num"
	"engram/engine/study"
)

// goldenStatistics has the figures of some made-up studies, with every digit.
const goldenStatistics = "testdata/statistics.txt"

// madeUpStudy races two settings whose runs are solved after random numbers of evaluations.
func madeUpStudy(t *testing.T, seeds int) study.Report {
	t.Helper()
	random := num.NewRand(uint64(seeds), "study", 0)
	var pool study.Study
	for seed := range seeds {
		for _, hidden := range []int{3, 4} {
			keys := map[string]string{"task": "majority", "hidden": strconv.Itoa(hidden), "seed": strconv.Itoa(seed)}
			spec, err := engine.ParseSpec(keys, "")
			if err != nil {
				t.Fatal(err)
			}
			solvedAt := 1 + random.IntN(100*hidden)
			run := engine.Result{
				Version: engine.Version, Spec: spec,
				Stop: method.StopSolved, Solved: true, SolvedAt: &solvedAt, Evaluations: solvedAt,
			}
			if err := pool.Add(run); err != nil {
				t.Fatal(err)
			}
		}
	}
	return pool.Report()
}

func TestEveryBuildGivesTheSameStatistics(t *testing.T) {
	var got strings.Builder
	for _, seeds := range []int{2, 7, 20, 33, 50, 120} { // The rank test is approximate from 50.
		row := madeUpStudy(t, seeds).Races[0].Rows[1]
		figures, err := json.Marshal([]any{row.Solved, row.Scores["solvedAt"], row.Versus["solvedAt"]})
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&got, "%s\n", figures)
	}
	if *updateDigests {
		if err := os.WriteFile(goldenStatistics, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(goldenStatistics)
	if err != nil || got.String() != string(want) {
		t.Errorf("got\n%swant\n%swith the error %v", &got, want, err)
	}
}
