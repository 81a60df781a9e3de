package study

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestTheNormalDistributionMatchesGonum(t *testing.T) {
	near(t, "the reach", normalReach, distuv.UnitNormal.Quantile(1-tail))
	for x := -37.0; x < 9; x += 1.0 / 16 {
		got, want := normalBelow(x), distuv.UnitNormal.CDF(x)
		if !(math.Abs(got-want) <= 1e-12*want) {
			t.Errorf("the chance below %v is %v, want %v", x, got, want)
		}
	}
}

func TestStudentsAndTheBinomialDistributionMatchGonum(t *testing.T) {
	for _, n := range append(sequence(300, 1, 0), 1075, 9999, MaxRuns) {
		want := distuv.StudentsT{Sigma: 1, Nu: n}.Quantile(1 - tail)
		near(t, fmt.Sprint("the reach of t with freedom ", n), Number(studentReach(int(n))), want)

		coins := distuv.Binomial{N: n, P: 0.5}
		if k := float64(fewestHeads(int(n))); coins.CDF(k-1) > tail || coins.CDF(k) <= tail {
			t.Errorf("of %v coins, %v heads is not where the tail ends", n, k)
		}
	}
}

func TestTheSpreadOfEqualSingleAndInfiniteValues(t *testing.T) {
	if _, sd := meanAndSD(slices.Repeat([]float64{0.1}, 30)); sd != 0 {
		t.Errorf("equal values have the deviation %v", sd)
	}
	for _, values := range [][]float64{{3}, {3, math.Inf(1)}} {
		if mean, sd := meanAndSD(values); mean != slices.Max(values) || !math.IsNaN(sd) {
			t.Errorf("%v has the mean %v and the deviation %v", values, mean, sd)
		}
	}
}
