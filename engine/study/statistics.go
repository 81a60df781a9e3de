package study

import (
	"encoding/json"
	"math"
	"slices"

	"engram/engine/num"
)

// Number is +Inf for something that did not happen within the budget, and NaN
// where the runs give no answer. JSON has null for both.
type Number float64

var (
	never   = Number(math.Inf(1))
	unknown = Number(math.NaN())
)

// Finite reports whether the number has a value.
func (n Number) Finite() bool { return !math.IsInf(float64(n), 0) && !math.IsNaN(float64(n)) }

// MarshalJSON writes the number, or null.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.Finite() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// UnmarshalJSON reads null as +Inf, so that what had no value still has none.
func (n *Number) UnmarshalJSON(text []byte) error {
	*n = never
	return json.Unmarshal(text, (*float64)(n))
}

// Estimate is a figure with its interval.
type Estimate struct {
	Value Number `json:"value"`
	Low   Number `json:"low"`
	High  Number `json:"high"`
}

// noEstimate stands where the runs give no answer.
var noEstimate = Estimate{unknown, unknown, unknown}

// withoutInterval returns an estimate whose interval is unknown.
func withoutInterval(value float64) Estimate {
	return Estimate{Number(value), unknown, unknown}
}

// wilson estimates a share from k successes in n trials, with the score
// interval of Wilson (1927).
func wilson(k, n int) Estimate {
	const z = normalReach
	low := func(k, n float64) float64 {
		if k == 0 {
			return 0
		}
		return (k + z*z/2 - float64(z*math.Sqrt(k*(n-k)/n+z*z/4))) / (n + z*z)
	}
	return Estimate{
		Value: Number(float64(k) / float64(n)),
		Low:   Number(low(float64(k), float64(n))),
		High:  Number(1 - low(float64(n-k), float64(n))),
	}
}

// Median estimates the median of any distribution. Its interval is the
// narrowest symmetric pair of order statistics that the sign test allows, and
// takes 6 values or more. Values of +Inf rank last.
func Median(values []float64) Estimate {
	x := slices.Sorted(slices.Values(values))
	n := len(x)
	estimate := withoutInterval((x[(n-1)/2] + x[n/2]) / 2)
	if k := fewestHeads(n); k > 0 {
		estimate.Low = Number(x[k-1])
		estimate.High = Number(x[n-k])
	}
	return estimate
}

// Summary describes a score over the runs of a setting.
type Summary struct {
	Median Estimate `json:"median"`
	Mean   Number   `json:"mean"`
	SD     Number   `json:"sd"` // of the sample, with n − 1
	Min    Number   `json:"min"`
	Max    Number   `json:"max"`
}

// summarise describes one value or more.
func summarise(values []float64) *Summary {
	mean, sd := meanAndSD(values)
	return &Summary{Median(values), Number(mean), Number(sd), Number(slices.Min(values)), Number(slices.Max(values))}
}

// pairedRatio estimates the geometric mean of x[i]/y[i], with Student's
// interval on the logarithms. It has no value if any pair has no ratio: to drop
// such a pair would flatter the side that failed.
func pairedRatio(x, y []float64) Estimate {
	logs := make([]float64, len(x))
	for i := range x {
		logs[i] = num.Log(x[i] / y[i])
		if !Number(logs[i]).Finite() {
			return noEstimate
		}
	}
	mean, sd := meanAndSD(logs)
	estimate := withoutInterval(num.Exp(mean))
	if n := len(logs); n > 1 {
		reach := studentReach(n-1) * sd / math.Sqrt(float64(n))
		estimate.Low = Number(num.Exp(mean - reach))
		estimate.High = Number(num.Exp(mean + reach))
	}
	return estimate
}
