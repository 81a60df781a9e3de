package main

import (
	"strings"
	"testing"
)

func TestCommandsSayHowASeriesWasRead(t *testing.T) {
	s := newShell(t)
	s.run(`(echo step,shop,x; seq 60 | awk '$1 != 9 { print $1 ",a," $1 * $1 % 17; print $1 ",b,0" }') > shops.csv`)
	const (
		data  = " --data shops.csv --where shop=a"
		train = " --task series --method esn --reservoir 5"
		note  = `shops.csv: Filled in 1 missing value by interpolation: after "8" (next to line 18).`
	)
	for _, line := range []string{
		"engram run --out run.json" + train + data,
		"engram study --seeds 1-2 --out study.jsonl" + train + data,
		"engram replay run.json" + data,
	} {
		p := s.wait(s.start(line), 0)
		if strings.Count(p.stderr.String(), note) != 1 || strings.Contains(p.stdout.String(), note) {
			t.Errorf("%s printed %q and %q", line, &p.stdout, &p.stderr)
		}
	}
	s.fails("engram run --data shops.csv"+train, 2, "--where shop=a")
	s.fails("engram run --gaps refuse"+train+data, 2, "--gaps fill")
	s.fails("engram run --gaps none"+train+data, 2, `gaps: "none" is neither fill nor refuse`)
	s.fails("seq 200001 | engram run --data /dev/stdin"+train, 2, "limit of 200,000 rows")
}
