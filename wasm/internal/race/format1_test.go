package race_test

import (
	"encoding/json"
	"os"
	"testing"
)

func TestARaceLinkOfFormat1KeepsItsRowsAndSeeds(t *testing.T) {
	text, err := os.ReadFile("../../../engine/testdata/format1/race.json")
	if err != nil {
		t.Fatal(err)
	}
	var want struct {
		Link      string
		FirstSeed uint64
		Seeds     int
		Rows      []map[string]string
	}
	if err := json.Unmarshal(text, &want); err != nil {
		t.Fatal(err)
	}

	plan := parse(t, want.Link)
	if plan.First != want.FirstSeed || plan.Seeds != want.Seeds {
		t.Errorf("%d seeds from %d, want %d from %d", plan.Seeds, plan.First, want.Seeds, want.FirstSeed)
	}
	if len(plan.Rows) != len(want.Rows) {
		t.Fatalf("%d rows, want %d", len(plan.Rows), len(want.Rows))
	}
	for i, keys := range want.Rows {
		for key, value := range keys {
			if got := plan.Rows[i].Get(key); got != value {
				t.Errorf("row %d has %s=%s, want %s", i+1, key, got, value)
			}
		}
	}
}
