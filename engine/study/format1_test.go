package study_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"engram/engine"
	"engram/engine/internal/jsontest"
	"engram/engine/study"
)

// recordedStudy is a study of a release, and what that release reported of it.
type recordedStudy struct {
	File   string
	DataOf string            // the saved run with the study's series or sequences, if it had any
	Rows   []json.RawMessage // each setting's spec, counts and medians
}

// readWhole reads a study, and checks that every field of every line survives.
func readWhole(t *testing.T, path string) []engine.Result {
	t.Helper()
	file := must(os.Open(path))
	defer file.Close()
	var runs []engine.Result
	_, err := study.Read(file, func(run engine.Result) error {
		runs = append(runs, run)
		return nil
	})
	lines := jsontest.ReadLines[json.RawMessage](t, path)
	if err != nil || len(runs) != len(lines) {
		t.Fatalf("read %d runs of %d, with the error %v", len(runs), len(lines), err)
	}
	for i, line := range lines {
		jsontest.WantKept(t, line, runs[i])
	}
	return runs
}

func TestStudiesOfFormat1KeepTheirCountsAndMedians(t *testing.T) {
	jsontest.EachRelease(t, "../testdata", reportStudies)
}

func reportStudies(t *testing.T, folder string) {
	for _, want := range jsontest.ReadLines[recordedStudy](t, folder+"reports.jsonl") {
		t.Run(want.File, func(t *testing.T) {
			var pooled study.Study
			for _, run := range readWhole(t, folder+want.File) {
				if err := pooled.Add(run); err != nil {
					t.Fatal(err)
				}
			}
			var rows []study.Row
			for _, race := range pooled.Report().Races {
				rows = append(rows, race.Rows...)
			}
			if len(rows) != len(want.Rows) {
				t.Errorf("the report has %d rows, want %d", len(rows), len(want.Rows))
			}
			for _, recorded := range want.Rows {
				jsontest.WantKept(t, recorded, findRow(t, rows, recorded))
			}
		})
	}
}

// findRow returns the row that has a recorded row's spec, wherever the report put it.
func findRow(t *testing.T, rows []study.Row, recorded json.RawMessage) study.Row {
	t.Helper()
	var want struct{ Spec json.RawMessage }
	if err := json.Unmarshal(recorded, &want); err != nil {
		t.Fatal(err)
	}
	at := slices.IndexFunc(rows, func(row study.Row) bool {
		return len(jsontest.Losses(t, want.Spec, row.Spec)) == 0
	})
	if at < 0 {
		t.Fatalf("the report has no row for %s", want.Spec)
	}
	return rows[at]
}

func TestEachLineOfAFormat1StudyScoresAsItDid(t *testing.T) {
	jsontest.EachRelease(t, "../testdata", scoreLines)
}

func scoreLines(t *testing.T, folder string) {
	for _, recorded := range jsontest.ReadLines[recordedStudy](t, folder+"reports.jsonl") {
		t.Run(recorded.File, func(t *testing.T) {
			var data string
			if recorded.DataOf != "" {
				data = must(engine.ParseResult(must(os.ReadFile(folder + recorded.DataOf)))).PackedData()
			}
			for _, run := range readWhole(t, folder+recorded.File) {
				if run.Model == nil {
					// The model of an own series is private, so the line has only to accept its data.
					if _, err := engine.ParseSpec(run.Spec.Keys(), data); err != nil {
						t.Errorf("%s refuses its data: %v", run.Spec.Command(), err)
					}
					continue
				}
				// A line with its data added is a saved run.
				run.SetData(data)
				saved := must(engine.ParseResult(must(json.Marshal(run))))
				if got := must(saved.Rescore()); got.Digest != run.Digest {
					t.Errorf("%s has the digest %s, want %s", run.Spec.Command(), got.Digest, run.Digest)
				}
			}
		})
	}
}
