package study

import (
	"math"

	"engram/engine/num"
)

// A report has the same digits in every build, so this file keeps to the rules of package
// num. gonum has all these functions, but their last bits differ by platform and by build
// tag. The tests compare the two.

// tail is the chance left out on each side of an interval.
const tail = 0.025

// normalReach is the number of standard deviations beyond which a normal distribution has that chance.
const normalReach = 1.959963984540054

// meanAndSD returns a sample's mean, and its standard deviation with n − 1. That is NaN
// for a single value, and if any value is infinite.
func meanAndSD(values []float64) (mean, sd float64) {
	n := float64(len(values))
	for _, value := range values {
		mean += value
	}
	mean /= n
	// The deviations would sum to 0 but for the rounding of the mean, which their sum corrects.
	var deviations, squares float64
	for _, value := range values {
		deviation := value - mean
		deviations += deviation
		squares += float64(deviation * deviation)
	}
	return mean, math.Sqrt(max(0, squares-deviations*deviations/n) / (n - 1))
}

// normalBelow returns the chance that a standard normal variable is below x.
func normalBelow(x float64) float64 {
	if x > 0 {
		return 1 - normalBelow(-x)
	}
	square := float64(x * x)
	density := num.Exp(float64(-square/2)) / math.Sqrt(2*math.Pi)
	if x > -2 {
		// Near the middle, the chance is ½ + density·(x + x³/3 + x⁵/(3·5) + …).
		series := 1.0
		for odd := 61.0; odd >= 3; odd -= 2 {
			series = 1 + series*square/odd
		}
		return 0.5 + float64(density*x*series)
	}
	// Far out, it is density/(t + 1/(t + 2/(t + …))) with t = −x, which loses nothing in a subtraction.
	fraction := -x
	for level := 120.0; level >= 1; level-- {
		fraction = level/fraction - x
	}
	return density / fraction
}

// studentReach returns the value that Student's t exceeds with the chance tail.
func studentReach(freedom int) float64 {
	// Bisect for the angle at which t = √freedom · tan(angle).
	low, high := 0.0, math.Pi/2
	for range 64 {
		middle := float64((low + high) / 2)
		if studentWithin(middle, freedom) < 1-2*tail {
			low = middle
		} else {
			high = middle
		}
	}
	sin, cos := num.Sincos(high)
	return math.Sqrt(float64(freedom)) * sin / cos
}

// studentWithin returns the chance that |t| is below √freedom · tan(angle). For whole degrees
// of freedom this is a finite series in the cosine, with either its odd or its even powers.
func studentWithin(angle float64, freedom int) float64 {
	sin, cos := num.Sincos(angle)
	isOdd := freedom%2 == 1
	term := 1.0
	if isOdd {
		term = cos
	}
	series := 0.0
	for power := freedom % 2; power <= freedom-2; power += 2 {
		series += term
		term = term * cos * cos * float64(power+1) / float64(power+2)
	}
	if isOdd {
		return (angle + float64(sin*series)) / (math.Pi / 2)
	}
	return sin * series
}

// fewestHeads returns the least k for which n fair coins show at most k heads with a chance above tail.
func fewestHeads(n int) int {
	// The chance of exactly k heads is kept as a logarithm, since it starts at 2⁻ⁿ.
	logChance := float64(-float64(n) * math.Ln2)
	atMost := 0.0
	for k := 0; ; k++ {
		atMost += num.Exp(logChance)
		if atMost > tail {
			return k
		}
		logChance += num.Log(float64(n-k) / float64(k+1))
	}
}
