package task

// A Series is a task of forecasting. Its networks take one scaled value at each
// step, and answer with the next.
//
// A series has four stretches, in this order. The washout lets a network forget
// its empty start. A method fits its weights on the training stretch, and makes
// its choices on the validation stretch. It never sees the test.
type Series interface {
	Task
	// Timeline returns the part of the series that a method may learn from.
	Timeline() *Timeline
	// Validate scores a network on the validation stretch alone. It sets the
	// score's Fitness, Solved and Steps.
	Validate(network Network) Score
}

// Timeline is everything in a [Series] before its test.
type Timeline struct {
	// Values are scaled. Offset + Scale·value is in the series' own units.
	Values        []float32
	Offset, Scale float64
	// Training and Validation are the steps at which those stretches start. The
	// washout starts at 0.
	Training, Validation int
	Runs                 []FreeRun // those of the validation stretch, in order
}

// FreeRun is a stretch in which each prediction is the next input. The network
// has read the true values before Start.
type FreeRun struct {
	Start, End int
	Low, High  float32 // the bounds on a prediction
}

// Bound keeps a prediction within the run's bounds. NaN goes to the lower one.
func (r FreeRun) Bound(prediction float32) float32 {
	switch {
	case prediction > r.High:
		return r.High
	case prediction > r.Low:
		return prediction
	}
	return r.Low
}
