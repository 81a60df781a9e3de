package maze

import (
	"strings"
	"testing"

	"engram/engine/input"
	"engram/engine/param"
)

const clean = "C.C\n#^#\n\n>.C\n"

func TestReadTakesAMazeAsItIsSaved(t *testing.T) {
	for _, text := range []string{
		clean, "\ufeff" + clean, strings.ToLower(clean), strings.TrimSpace(clean),
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", " \t\n"),
		"\n\n  C.C\n  #^#\n \n\n  >.C\n\n",
		"My mazes\n" + clean, "# Mazes\r\n\r\nThe fork:\nC.C\n#^#\n\nThe corridor:\n>.C\n",
	} {
		if got, err := normalise(text); got != clean || err != nil {
			t.Errorf("%q reads as %q, %v", text, got, err)
		}
	}
}

func TestReadSaysThatItLeftOutATitle(t *testing.T) {
	reading, err := fileReader{}.ReadData("My mazes\r\n"+clean, input.Options{})
	if err != nil || len(reading.Notes) != 1 || reading.Notes[0] != `Left out the title "My mazes".` {
		t.Errorf("got %q, %v", reading.Notes, err)
	}
}

func TestReadSaysWhereAMazeIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                              "the text is empty",
		"\nC..\n...":                       "line 2: the grid has no start",
		"^.C\n\n^..":                       "line 3: the grid has no cheese",
		"^.C\n.v.":                         "line 2, column 2: a second start; the first is at line 1, column 1",
		"\n  ^#C":                          "line 2, column 5: the cheese cannot be reached",
		"^.C\n..":                          "line 2, column 3: this row has 2 squares, and the one at line 1 has 3",
		"^.C\n.é.":                         "line 2, column 2: unknown character 'é'",
		"XXX\n^.C":                         "line 1, column 1: unknown character 'X'",
		"^.C\nthe end\n...":                "line 2, column 1: unknown character 't'",
		"^ C":                              "line 1, column 2: unknown character ' '",
		"\xff\xfe^\x00C\x00":               "not plain text in UTF-8",
		"^" + strings.Repeat("C", 33):      "line 1, column 34: one cheese too many",
		strings.Repeat("^C\n\n", 33):       "line 65, column 2: one cheese too many",
		"^C" + strings.Repeat(".", 63):     "line 1, column 65: a row has at most 64 squares",
		"^\nC" + strings.Repeat("\n.", 63): "line 65: a grid has at most 64 rows",
	} {
		if _, err := normalise(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestACheeseMustBeReachableInEveryAttempt(t *testing.T) {
	// Turning about costs a step.
	values := param.NewValues(map[string]string{textKey: "^C\n\nC..>\n", attemptsKey: "4,3"})
	const want = "attempts: line 3, column 1: the cheese cannot be reached in time: it takes 4 steps, and attempt 2 allows 3"
	if err := Own().Check(values); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	values = ownValues("^C\n\nC..>\n", "4,4")
	if err := Own().Check(values); err != nil {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{clean, "v\nc", "\ufeff#<#\r\n#C#", "^^", "C"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		canonical, err := normalise(text)
		if err != nil {
			return
		}
		if again, err := normalise(canonical); again != canonical || err != nil {
			t.Fatalf("%q reads as %q, %v", canonical, again, err)
		}
		if trial, err := drawn(param.NewValues(map[string]string{textKey: canonical, attemptsKey: "50"})); err == nil {
			trial.Assess(newWhim(1))
		}
	})
}
