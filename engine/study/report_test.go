package study_test

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/study"
	"engram/engine/task"
)

const ownSequences = "task=sequences&data-hash=0123456789abcdef"

// cell returns the text of one column in one row of a report's table, counting from 0.
func cell(r study.Report, row int, column string) string {
	cells := must(r.Table(column))[1+row]
	return cells[len(cells)-1]
}

func written(write func(io.Writer) error) string {
	var text strings.Builder
	if err := write(&text); err != nil {
		panic(err)
	}
	return text.String()
}

func TestFourOfTenAgainstNoneIsNotSignificant(t *testing.T) {
	r := report(results(maze, 10, 20, 30, 40, 0, 0, 0, 0, 0, 0), results(maze+"&hidden=3", make([]int, 10)...))
	for _, column := range []string{"solved-at-p", "test-p"} {
		if p := cell(r, 1, column); p != "0.087" {
			t.Errorf("%s is %s", column, p)
		}
	}
}

func TestOnlyLikeTestsAreCompared(t *testing.T) {
	tested := func(holdout string, cases int) []engine.Result {
		list := results(ownSequences+"&holdout="+holdout, 1, 2, 3, 4, 5, 6, 7, 8)
		for i := range list {
			list[i].Test = &task.Test{Passed: cases, Cases: cases}
		}
		return list
	}
	r := report(tested("0.2", 4), tested("0.5", 10))
	if p := cell(r, 1, "test-p"); p != "" || len(r.Races) != 2 {
		t.Errorf("p is %q, in %d races", p, len(r.Races))
	}
	r = report(tested("0.2", 4), tested("0.2&hidden=3", 10))
	if p := cell(r, 1, "test-p"); p != "" || !strings.Contains(strings.Join(r.Notes, " "), "not compared") {
		t.Errorf("p is %q, with the notes %q", p, r.Notes)
	}
	if p := cell(report(tested("0.2", 4), tested("0.2&hidden=3", 4)), 1, "test-p"); p != "1" {
		t.Errorf("like tests have the p %q", p)
	}
}

func TestBestTrainingScoreIsNotCalledOptimal(t *testing.T) {
	list := results(ownSequences, 1, 2, 3, 4, 5, 6)
	for i := range list {
		list[i].OptimalAt = list[i].SolvedAt
		list[i].Test.Passed = 1
	}
	table := must(report(list).Table())
	for heading, want := range map[string]string{
		"Best training score": "6 of 6", "Evaluations to best training score": "3.5", "Optimal": "0 of 6",
	} {
		if at := slices.Index(table[0], heading); at < 0 || !strings.HasPrefix(table[1][at], want) {
			t.Errorf("%s should be %s in %q", heading, want, table)
		}
	}

	for i := range list {
		list[i].Test = nil
		list[i].Optimal = true
	}
	untested := report(list)
	if headings := must(untested.Table())[0]; slices.Contains(headings, "Optimal") {
		t.Errorf("runs with no test have the columns %q", headings)
	}
	for _, text := range []string{cell(untested, 0, "optimal"), untested.Races[0].Rows[0].Sentence()} {
		if !strings.Contains(text, "no test") {
			t.Errorf("%q does not say that there was no test", text)
		}
	}
}

func TestEveryOutputSaysThatAStudyIsUnfinished(t *testing.T) {
	all := slices.Concat(results(maze, 5, 6, 7), results(maze+"&hidden=3", 5, 6, 7))
	plan := study.NewPlan([]engine.Spec{all[0].Spec, all[3].Spec}, []uint64{1, 2, 3})
	planned := func(list []engine.Result) []engine.Result {
		var stamped []engine.Result
		for _, r := range list {
			line := plan.Stamp(string(must(study.Line(r))), r.Spec)
			stamped = append(stamped, must(engine.Builtin().ParseRecord([]byte(line))))
		}
		return stamped
	}
	interrupted := results(maze, 0)
	interrupted[0].Stop = method.StopInterrupted

	for name, c := range map[string]struct {
		runs []engine.Result
		want string
	}{
		"a whole study":          {planned(all), ""},
		"no last seed":           {planned(all[:5]), "runs that are missing: 1."},
		"no second setting":      {planned(all[:3]), "settings with no run at all: 1."},
		"a gap, with no plan":    {[]engine.Result{all[0], all[2]}, "gaps in their seeds: 1."},
		"a run that was stopped": {interrupted, "Interrupted runs"},
	} {
		r := report(c.runs)
		for form, text := range map[string]string{
			"notes": strings.Join(r.Notes, " "), "JSON": string(must(json.Marshal(r))),
			"CSV": written(r.WriteCSV), "CSV of runs": written(r.WriteRunsCSV), "SVG": written(r.WriteSVG),
			"Markdown": r.Markdown(must(r.Table())), "Markdown grid": r.Markdown(r.Grid()),
		} {
			saysSo := strings.Contains(text, "unfinished.")
			if saysSo != (c.want != "") || !strings.Contains(text, c.want) {
				t.Errorf("%s, as %s: want %q in %.500s", name, form, c.want, text)
			}
		}
	}
}
