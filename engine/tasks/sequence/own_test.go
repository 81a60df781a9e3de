package sequence_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"engram/engine/input"
	"engram/engine/param"
	"engram/engine/task"
)

// own builds the task of a user's file.
func own(t *testing.T, values map[string]string, file string) task.Labelled {
	t.Helper()
	reading, err := kind("sequences").Reader.ReadData(file, input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(values, reading.Keys)
	return trial(t, "sequences", values, reading.Data)
}

func TestHoldoutIsAShareOfEachLabelDrawnFromTheSeed(t *testing.T) {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "%04o,%c\n", i, 'a'+i%3)
	}
	cases := func(seed string) []string {
		built := own(t, map[string]string{"seed": seed, "holdout": "0.25"}, text.String())
		if inputs, outputs := built.Ports().Shape(); inputs != 8 || outputs != 3 {
			t.Fatalf("%d inputs and %d outputs", inputs, outputs)
		}
		alwaysB := constant(-9, 9, -9)
		if test := built.Assess(alwaysB).Test; *test != (task.Test{Passed: 5, Cases: 15}) {
			t.Errorf("test %+v", test)
		}
		replay, err := built.Play(alwaysB, task.Scene{Sequence: "0001"})
		if err != nil || !replay.Success || replay.Training != 45 {
			t.Fatalf("%v %+v", err, replay)
		}
		return slices.Sorted(slices.Values(replay.Cases))
	}
	if first := cases("1"); !slices.Equal(first, cases("1")) || slices.Equal(first, cases("2")) {
		t.Error("the seed does not decide what is held out")
	}
}

func TestASummaryQuotesNoneOfTheUsersSequences(t *testing.T) {
	// Each label trains on one row. A network that knows only the training rows misses a held-out one.
	const text = "sequence,label\nqq,no\nqqq,no\nzq,yes\nzzq,yes\n"
	built := own(t, map[string]string{"seed": "1", "holdout": "0.5"}, text)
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
		scores := built.Assess(network)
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

func TestTheColumnSplitChoosesTheTest(t *testing.T) {
	const file = "sequence,label,split\n0,no,train\n1,yes,train\n00,no,test\n01,yes,test\n11,yes,train\n"
	for _, seed := range []string{"1", "2", "3"} {
		built := own(t, map[string]string{"seed": seed, "holdout": "0.9"}, file)
		replay, err := built.Play(constant(1), task.Scene{})
		if err != nil {
			t.Fatal(err)
		}
		held := slices.Sorted(slices.Values(replay.Cases[replay.Training:]))
		if want := []string{"00 → no, held out", "01 → yes, held out"}; !slices.Equal(held, want) {
			t.Errorf("seed %s holds out %q, want %q", seed, held, want)
		}
	}
}

// inputsFed returns all the inputs that a task gives a network for a typed sequence.
func inputsFed(t *testing.T, built task.Labelled, typed string) (fed []float32) {
	t.Helper()
	listener := &machine{rule: func(_ *[4]float32, inputs []float32) []float32 {
		fed = append(fed, inputs...)
		return []float32{0}
	}}
	if _, err := built.Play(listener, task.Scene{Sequence: typed}); err != nil {
		t.Fatal(err)
	}
	return fed
}

func TestEachKindOfSymbolTakesOneStep(t *testing.T) {
	for _, test := range []struct {
		file, typed string
		want        []float32 // with the extra step
	}{
		{"red green,stop\nblue red,go\n", "Red, blue", []float32{0, 0, 1, 1, 0, 0, 0, 0, 0}},
		{"1.0 0.4 -0.9,up\n0.5 2,down\n", "7.25 -0.125", []float32{7.25, -0.125, 0}},
		{"eé,yes\née,no\n", "E\u0301 e", []float32{1, 0, 0}},
	} {
		built := own(t, map[string]string{"seed": "1", "holdout": "0"}, test.file)
		if got := inputsFed(t, built, test.typed); !slices.Equal(got, test.want) {
			t.Errorf("%q gives the inputs %v, want %v", test.typed, got, test.want)
		}
	}
}

func TestEveryNumberReachesTheNetworkExactly(t *testing.T) {
	// The two numbers of a row differ by a hair, and the file has 2,000 different ones.
	var file strings.Builder
	for i := range 500 {
		fmt.Fprintf(&file, "%d.001 %d.002,up\n%d.004 %d.003,down\n", i, i, i, i)
	}
	comparer := &machine{rule: func(m *[4]float32, inputs []float32) []float32 {
		rise := m[1] - m[0]
		m[0], m[1] = m[1], inputs[0]
		return []float32{1e5 * rise}
	}}
	scores := own(t, map[string]string{"seed": "1", "holdout": "0.2"}, file.String()).Assess(comparer)
	if !scores.Optimal {
		t.Error(scores.Summary)
	}
}

func TestDataReadAsOneKindOfSymbolIsNotTakenForAnother(t *testing.T) {
	values := map[string]string{"seed": "1", "holdout": "0", "symbols": "characters"}
	_, err := kind("sequences").Builder.Build(param.NewValues(values), "sequence (words),label\nred red,stop\nblue red,go\n")
	if err == nil || !strings.Contains(err.Error(), "symbols: the data was read as words") {
		t.Errorf("error %v", err)
	}
}
