package main

import (
	"strings"
	"testing"
)

// Each of these writes zebra.csv, which has a marker in its name, its header and every row.
const (
	writeMarkedSeries = `awk 'BEGIN { print "zebra count"; for (i = 0; i < 60; i++) print "918273645" i % 7 }' > zebra.csv`

	writeMarkedSequences = `awk 'BEGIN {
		print "sequence,label,zebra note"
		for (i = 0; i < 32; i++) {
			for (bit = 16; bit >= 1; bit /= 2) printf "%s", (int(i / bit) % 2 ? "ж" : "ѯ")
			print "," (i % 2 ? "zebra odd" : "zebra even") ",zebra"
		}
	}' > zebra.csv`
)

func TestAStudyAndItsReportsHoldNoPrivateData(t *testing.T) {
	for keys, write := range map[string]string{
		"--task series --method nk,esn --reservoir 40": writeMarkedSeries,
		"--task sequences --max-evaluations 300":       writeMarkedSequences,
	} {
		t.Run(keys, func(t *testing.T) {
			s := newShell(t)
			s.run(write)
			s.run("engram study --data zebra.csv --seeds 1-3 --out study.jsonl " + keys)
			sent := s.run("engram report study.jsonl --json --csv a.csv --runs-csv b.csv --svg c.svg && cat study.jsonl a.csv b.csv c.svg")
			for _, marker := range []string{"zebra", "918273645", "9.18273645", "ж", "ѯ"} {
				if strings.Contains(sent, marker) {
					t.Errorf("%q is in the study or a report", marker)
				}
			}
			hasModel := strings.Contains(s.read("study.jsonl"), `"model"`)
			if want := write == writeMarkedSequences; hasModel != want {
				t.Errorf("the study has a model: %v, want %v", hasModel, want)
			}
		})
	}
}

func TestReplayTrainsARunOfAPrivateSeriesAgain(t *testing.T) {
	s := newShell(t)
	s.run(writeMarkedSeries)
	const keys = " --task series --method esn --reservoir 20 --data zebra.csv"
	own := s.result("engram run --json --seed 2" + keys)
	s.contains(own.Data, "18273645")
	s.run("engram study --seeds 2 --out study.jsonl" + keys)

	again := s.wait(s.start("engram replay study.jsonl --data zebra.csv --json"), 0)
	s.contains(again.stderr.String(), "trained again. The digest matches.")
	s.contains(again.stdout.String(), own.Digest)

	s.run("seq 60 > other.csv")
	refused := s.wait(s.start("engram replay study.jsonl --data other.csv"), exitBadInput)
	s.contains(refused.stderr.String(), "other data")
}
