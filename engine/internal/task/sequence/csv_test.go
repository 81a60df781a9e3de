package sequence_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"engram/engine/internal/core"
)

const clean = "sequence,label\n01,no\n001,no\n011,yes\n0110,yes\n"

var spellings = []string{
	clean,
	"0110,yes\n001,no\n011,yes\n01,no\n01,no",
	"\ufeffMy data\r\n\r\nSequence;Label\r\n01;No\r\n;\r\n001;NO\r\n011;Yes\r\n0110;yes\r\n",
	"id,Class,Seq\n1,no,01\n2,no,001\n3,yes,011\n4,yes,0110\n",
	"bits\tverdict\n0 1\tno\n'001\tno\n\"011\"\tyes\n\"=\"\"0110\"\"\"\tyes\n",
	"# notes\n01,no\n001,no\n011,yes\n0110,yes\n",
	"```csv\n" + clean + "```\n",
}

func TestSpellingsOfOneFile(t *testing.T) {
	for _, text := range spellings {
		if got, err := read(text); got != clean {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestBadFiles(t *testing.T) {
	for text, want := range map[string]string{
		"01,a\n10,b\n\n01,b": `line 4: "01" has the label "b" here and "a" on line 1`,
		"01,a\n10\n11,b":     `line 2: "10" has no label`,
		"abba\nab,x\nba,y":   `line 1: "abba" has no label`,
		"01,a\n,b":           "line 2: the sequence is missing",
		"0,1,1,a\n1,0,0,b":   "line 1: 4 cells where 2 were expected",
		"01,a\n1.01E+11,b":   `line 2: "1.01E+11" looks like a sequence that a spreadsheet`,
		"01,a\n10,a":         "at least two labels",
		"sequence,label":     "no sequences",
		"":                   "empty",
		"a,x\nb,y\nb#,y":     `line 3: "#" cannot be a symbol`,
		"1,a\n2,b\n3,c\n4,d\n5,e\n6,f\n7,g\n8,h\n9,i": "line 9: \"i\" is one label more",
		"0,a\n0abcdefghijklmnopqrstuvwxyz,b":          "line 2: \"z\" is one symbol more",
		"0,a\n" + strings.Repeat("1", 5001) + ",b":    "line 2: the sequence is longer",
		strings.Repeat("0,a\n1,b\n", 5001):            "limit of 10,000 rows",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestHoldoutIsAShareOfEachLabelDrawnFromTheSeed(t *testing.T) {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "%04o,%c\n", i, 'a'+i%3)
	}
	cases := func(seed string) []string {
		task := trial(t, "sequences", core.Values{"seed": seed, "holdout": "0.25"}, text.String())
		if inputs, outputs := task.Shape(); inputs != 8 || outputs != 3 {
			t.Fatalf("%d inputs and %d outputs", inputs, outputs)
		}
		alwaysB := constant(-9, 9, -9)
		if test := task.Assess(alwaysB).Test; *test != (core.Test{Passed: 5, Cases: 15}) {
			t.Errorf("test %+v", test)
		}
		replay, err := task.Play(alwaysB, core.Scene{Sequence: "0001"})
		if err != nil || !replay.Success || replay.Training != 45 {
			t.Fatalf("%v %+v", err, replay)
		}
		return slices.Sorted(slices.Values(replay.Cases))
	}
	if first := cases("1"); !slices.Equal(first, cases("1")) || slices.Equal(first, cases("2")) {
		t.Error("the seed does not decide what is held out")
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		once, err := read(text)
		if err != nil {
			return
		}
		if twice, err := read(once); twice != once {
			t.Fatalf("%q reads as %q, %v", once, twice, err)
		}
		task := trial(t, "sequences", core.Values{"holdout": "0.9"}, once)
		_, outputs := task.Shape()
		network := constant(make([]float32, outputs)...)
		task.Assess(network)
		if _, err := task.Play(network, core.Scene{}); err != nil {
			t.Fatal(err)
		}
	})
}

func read(text string) (string, error) {
	reading, err := kind("sequences").Reader.ReadData(text, core.ReadOptions{})
	return reading.Data, err
}

func TestASummaryQuotesNoneOfTheUsersSequences(t *testing.T) {
	// Each label trains on one row. A network that knows only the training rows misses a held-out one.
	const text = "sequence,label\nqq,no\nqqq,no\nzq,yes\nzzq,yes\n"
	task := trial(t, "sequences", core.Values{"seed": "1", "holdout": "0.5"}, text)
	missed := 0
	for _, length := range []float32{2, 3} {
		network := &machine{rule: func(m *[4]float32, in []float32) []float32 {
			m[0]++
			m[1] += in[0]
			if m[1] > 0 && m[0] == length+1 {
				return []float32{9}
			}
			return []float32{-9}
		}}
		scores := task.Assess(network)
		if scores.Solved && !scores.Optimal {
			missed++
		}
		if strings.Contains(scores.Summary, "zq") {
			t.Errorf("the summary is %q", scores.Summary)
		}
	}
	if missed != 1 {
		t.Errorf("%d networks solve the training rows and miss a held-out one, want 1", missed)
	}
}
