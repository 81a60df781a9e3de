package nk_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"engram/engine/methods/nk"
	"engram/engine/num"
	"engram/engine/param"
)

// randomLandscape has whole scores below levels, so that sums are exact and, with
// few levels, ties are common.
func randomLandscape(random *num.Rand, shape nk.Shape, levels int) nk.Landscape {
	l := nk.NewLandscape(shape)
	for _, table := range l.Tables {
		for entry := range table {
			table[entry] = float64(random.IntN(levels))
		}
	}
	return l
}

func smallLandscapes(yield func(nk.Landscape) bool) {
	for i := range 400 {
		random := num.NewRand(1, "landscape", i)
		n := 1 + random.IntN(10)
		shape := nk.Shape{N: n, K: random.IntN(min(n, 6)), Wrap: i%2 == 0}
		if !yield(randomLandscape(random, shape, []int{1, 3, 1000}[i%3])) {
			return
		}
	}
}

func TestOptimumEqualsBruteForce(t *testing.T) {
	for l := range smallLandscapes {
		most := 0.0
		for x := range 1 << l.N {
			sum := 0.0
			for i, table := range l.Tables {
				sum += table[(x|x<<l.N)>>i%l.Entries()]
			}
			most = max(most, sum)
		}
		if got := l.Objective(l.Select(nk.Exact, 0, 0)); got != most {
			t.Fatalf("%+v: objective %v, brute force %v", l, got, most)
		}
	}
}

func TestDescribeTracesTheOptimum(t *testing.T) {
	for l := range smallLandscapes {
		saved := nk.Saved{Selection: l.Select(nk.Random, 5, 0), Top: 1, Tables: l.Tables}
		view := saved.Describe(l.Shape, 5)
		if _, err := json.Marshal(view); err != nil {
			t.Fatal(err)
		}
		sum, most := 0.0, 0.0
		for i, step := range view.Steps {
			entry := l.Entry(view.Optimum.Bits, i)
			sum, most = sum+l.Tables[i][entry], max(most, slices.Max(l.Tables[i]))
			if step.Via[step.State] != entry || step.Best[step.State] != sum {
				t.Fatalf("%+v: step %d is %+v, want entry %d and sum %v", l, i, step, entry, sum)
			}
		}
		if best := l.Ensemble(view.Single.Bits, 1)[0]; best.Output != view.SingleOutput || l.Tables[best.Output][best.Entry] != most {
			t.Fatalf("%+v: the best single output is %+v, want a score of %v", l, best, most)
		}
	}
}

func TestEnsembleWeighsTheTopOutputs(t *testing.T) {
	l := nk.Landscape{Shape: nk.Shape{N: 3, Wrap: true}, Tables: [][]float64{{0, 1}, {0, 0.5}, {0, 3}}}
	if got, want := l.Ensemble([]int{1, 1, 1}, 2), []nk.Member{{2, 1, 0.75}, {0, 1, 0.25}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := l.Ensemble([]int{0, 0, 0}, 2), []nk.Member{{0, 0, 0.5}, {1, 0, 0.5}}; !slices.Equal(got, want) {
		t.Errorf("with every score 0: got %v, want %v", got, want)
	}
}

func TestCheckNamesTheKey(t *testing.T) {
	for _, c := range []struct{ n, k, top, wrap, want string }{
		{"20", "2", "20", "true", "<nil>"},
		{"3", "3", "1", "true", "k: an output would read 4"},
		{"2000", "8", "1", "true", "k: with n = 2000"},
		{"20", "2", "19", "false", "top: 19 is more than the 18"},
	} {
		err := nk.Check(param.NewValues(map[string]string{"n": c.n, "k": c.k, "top": c.top, "wrap": c.wrap}))
		if !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestSavedRefusesWhatDoesNotFit(t *testing.T) {
	for want, saved := range map[string]nk.Saved{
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

func BenchmarkOptimum(b *testing.B) {
	for _, n := range []int{100, 1000} {
		l := randomLandscape(num.NewRand(1, "landscape", 0), nk.Shape{N: n, K: 4, Wrap: true}, 1000)
		b.Run("n="+strconv.Itoa(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				l.Optimum()
			}
		})
	}
}
