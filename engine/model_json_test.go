package engine_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/num"
)

func wantNullRefused(t *testing.T, what string, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), "has null in place of a value") {
		t.Errorf("%s: error %v", what, err)
	}
}

func TestANullInPlaceOfAnyNumberOfAModelIsRefused(t *testing.T) {
	number := regexp.MustCompile(`[:,\[](-?[0-9][0-9.e+-]*)`)
	random := num.NewRand(1, "nulls", 0)
	for _, run := range everySmallRun(t) {
		numbers := number.FindAllSubmatchIndex(run.Model, -1)
		for _, index := range []int{0, random.IntN(len(numbers)), len(numbers) - 1} {
			start, end := numbers[index][2], numbers[index][3]
			_, err := engine.Load(run.Spec, slices.Concat(run.Model[:start], []byte("null"), run.Model[end:]))
			wantNullRefused(t, run.Spec.Command(), err)
		}
	}
}

func TestANullIsRefusedWhereverAGenomeIsRead(t *testing.T) {
	genome := json.RawMessage(`{"weights":[null],"genes":[]}`)
	spec, err := engine.ParseKeys(map[string]string{"task": "majority"})
	if err != nil {
		t.Fatal(err)
	}
	_, err = engine.ParseGenome(genome)
	wantNullRefused(t, "ParseGenome", err)
	_, err = engine.Knockouts(spec, genome)
	wantNullRefused(t, "Knockouts", err)
	_, err = spec.With(map[string]string{"ancestor": string(genome)})
	wantNullRefused(t, "ancestor", err)
}

func TestALabelMayBeTheWordNull(t *testing.T) {
	data := strings.ReplaceAll(threeLabels, "apple", "null")
	trainOn(t, map[string]string{"task": "sequences", "max-evaluations": "100"}, data, engine.Options{})
}
