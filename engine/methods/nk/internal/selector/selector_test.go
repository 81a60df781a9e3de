package selector_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/num"
	"engram/engine/param"
)

func TestDescribeFindsTheBestSingleOutput(t *testing.T) {
	for i := range 100 {
		random := num.NewRand(1, "tables", i)
		n := 1 + random.IntN(10)
		shape := nk.Shape{N: n, K: random.IntN(min(n, 6)), Wrap: i%2 == 0}
		tables := selector.NewTables(shape)
		for position := range shape.Outputs() * shape.Entries() {
			*tables.At(position) = float64(random.IntN(20))
		}

		view := tables.BestOutput().Describe(shape, 5)
		if _, err := json.Marshal(view); err != nil {
			t.Fatal(err)
		}
		best := slices.Max(slices.Concat(tables.Scores...))
		output := view.SingleOutput
		if view.Alphas[output] != 1 || view.Tables[output][view.Entries[output]] != best {
			t.Fatalf("%+v: want one output, with a score of %v", view, best)
		}
	}
}

func TestCheckNamesTheKey(t *testing.T) {
	for _, c := range []struct{ n, k, top, wrap, want string }{
		{"20", "2", "20", "true", "<nil>"},
		{"3", "3", "1", "true", "k: an output would read 4"},
		{"2000", "8", "1", "true", "k: with n = 2000"},
		{"20", "2", "19", "false", "top: 19 is more than the 18"},
	} {
		err := selector.Check(param.NewValues(map[string]string{"n": c.n, "k": c.k, "top": c.top, "wrap": c.wrap}))
		if !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestSavedRefusesWhatDoesNotFit(t *testing.T) {
	for want, saved := range map[string]selector.Saved{
		"has 1 bits":    {[]int{1}, 1, [][]float64{{0, 1, 2, 3}}},
		"only 0 and 1":  {[]int{1, 2}, 1, [][]float64{{0, 1, 2, 3}}},
		`"top" is 2`:    {[]int{1, 0}, 2, [][]float64{{0, 1, 2, 3}}},
		"has 0 tables":  {[]int{1, 0}, 1, nil},
		"has 3 entries": {[]int{1, 0}, 1, [][]float64{{0, 1, 2}}},
		"outside 0 to":  {[]int{1, 0}, 1, [][]float64{{0, 1, 2, math.MaxFloat64}}},
	} {
		if err := saved.Check(nk.Shape{N: 2, K: 1}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
