package study

import (
	"math"
	"slices"
)

// exactBelow is the size of sample from which the rank test is approximate.
const exactBelow = 50

// mannWhitney returns U, the number of pairs in which x is above y with a tie
// counting half, and its two-sided p-value. As in wilcox.test of R 4.6, p is exact
// if both samples are under 50, with or without ties. Otherwise it comes from the
// normal approximation, corrected for ties and continuity.
func mannWhitney(x, y []float64) (u, p float64) {
	ties, rank := rankAll(slices.Concat(x, y))
	m, n := len(x), len(y)
	u = float64(-float64(m) * float64(m+1) / 2)
	for _, value := range x {
		u += rank[value]
	}
	uOfY := float64(float64(m)*float64(n)) - u
	switch {
	case len(ties) == 1:
		return u, 1
	case m >= exactBelow || n >= exactBelow:
		return u, approximateP(min(u, uOfY), m, n, ties)
	case u <= uOfY:
		return u, exactP(u, m, n, ties)
	default:
		return u, exactP(uOfY, n, m, ties)
	}
}

// rankAll returns the size of each group of equal values, from the lowest up,
// and each value's rank from 1. Equal values share the mean of their ranks.
func rankAll(values []float64) (ties []int, rank map[float64]float64) {
	sorted := slices.Sorted(slices.Values(values))
	rank = map[float64]float64{}
	first := 0
	for end := 1; end <= len(sorted); end++ {
		if end == len(sorted) || sorted[end] != sorted[first] {
			ties = append(ties, end-first)
			rank[sorted[first]] = float64(first+1+end) / 2
			first = end
		}
	}
	return ties, rank
}

// approximateP returns the two-sided p-value of a U that is no more than its mean.
func approximateP(u float64, m, n int, ties []int) float64 {
	correction := 0.0
	for _, size := range ties {
		t := float64(size)
		correction += float64(t*t*t) - t
	}
	pairs := float64(m) * float64(n)
	total := float64(m + n)
	sd := math.Sqrt(pairs / 12 * (total + 1 - correction/(total*(total-1))))
	return min(1, 2*normalBelow((u+0.5-float64(pairs/2))/sd))
}

// exactP returns twice the smaller tail of U at u, where every way to deal the
// tied values out to samples of m and n is equally likely. Ties make the tails
// unequal. The caller passes the lower of the two samples' U, so that a tiny tail
// is summed, and is not lost in a subtraction from 1.
func exactP(u float64, m, n int, ties []int) float64 {
	halves := int(2 * u)
	ways := countDeals(halves, m, n, ties)
	below := 0.0
	for _, count := range ways[:halves] {
		below += count
	}
	all := binomial(m+n, m)
	lowerTail := (below + ways[halves]) / all
	upperTail := 1 - below/all
	return min(1, 2*min(lowerTail, upperTail))
}

// countDeals returns, for each h up to most, the number of ways to deal m of the
// values to x and n to y so that U is h halves. It deals one group of equal values
// at a time, from the lowest up.
func countDeals(most, m, n int, ties []int) []float64 {
	// ways[i][h] counts the deals so far that gave x i values, and U h halves.
	ways := make([][]float64, m+1)
	for i := range ways {
		ways[i] = make([]float64, most+1)
	}
	ways[0][0] = 1
	dealt := 0
	for _, size := range ties {
		// A deal that gives x none of this group keeps its i and h. The others move
		// to a higher i, so going downwards reads each row before it is added to.
		for i := min(m, dealt); i >= max(0, dealt-n); i-- {
			lowerYs := dealt - i
			for toX := 1; toX <= min(size, m-i); toX++ {
				// Each new x is above every lower y, and ties with the group's ys.
				gain := toX * (2*lowerYs + size - toX)
				choices := binomial(size, toX)
				from, to := ways[i], ways[i+toX]
				for h := gain; h <= most; h++ {
					to[h] += float64(choices * from[h-gain])
				}
			}
		}
		dealt += size
	}
	return ways[m]
}

// binomial returns the number of ways to choose k of n. It can be beyond any integer type.
func binomial(n, k int) float64 {
	ways := 1.0
	for i := 1; i <= k; i++ {
		ways = ways * float64(n-k+i) / float64(i)
	}
	return ways
}
