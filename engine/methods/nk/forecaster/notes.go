package forecaster

import (
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
)

const (
	howReservoir = "The series drives a reservoir of randomly linked units that is never trained. Its state is a fading echo of the recent past, from which a weighted sum can read the next value."
	howRuns      = "One step ahead, the network always reads the true series. In a free run each prediction is the next input, so errors feed on themselves: that is the harder test."
)

// Notes implements [method.Method].
func (ESN) Notes(info task.Info, values param.Values) method.Notes {
	notes := sharedNotes(info, values)
	notes.How = []string{howReservoir, "Ridge regression finds the weights of that sum in one step. There is no search.", howRuns}
	notes.Caveat = "The read-out also learns from the validation stretch, as in the paper, so its validation error flatters it. Compare methods by the test."
	return notes
}

// Notes implements [method.Method].
func (NK) Notes(info task.Info, values param.Values) method.Notes {
	notes := sharedNotes(info, values)
	notes.How = []string{
		howReservoir,
		"Each probe is such a sum, fitted by ridge regression to its own random 90% of the reservoir. Each output averages those of a few neighbouring probes that are on.",
		"Every output runs free on the validation stretch under every setting of its probes. Dynamic programming then finds the selection with the best total, and the ensemble averages the outputs by their scores.",
		howRuns,
	}
	notes.Differences = append(notes.Differences,
		"An output scores 1/(1 + mse). The paper prints 1/(1 − mse), which would reward error.",
		"An output with every probe off scores 0, or on a noisy series it would win by forecasting the mean.",
		"The paper fits each output's weights again for each setting of its probes. Here they stay as drawn.",
	)
	return notes
}

func sharedNotes(info task.Info, values param.Values) (notes method.Notes) {
	own := info.Input != ""
	switch {
	case values.Preset() == param.Paper:
		notes.Differences = []string{"The paper gives no settings for its reservoir, so these are the usual ones for Mackey-Glass."}
	case own:
		notes.Differences = []string{"The paper forecasts only Mackey-Glass, which has no noise. Here the reservoir is nearly linear, its units forget at many speeds, and read-outs also see the latest value."}
	default:
		notes.Differences = []string{"The reservoir is larger and faster than that of the paper preset, and tuned for this series."}
	}
	if own {
		notes.Differences = append(notes.Differences, "A free run is kept within the range of the values before it, widened by 10%.")
		return notes
	}
	notes.Published = "The paper reports a test error four times lower for the ensemble than for a plain echo state network. " +
		"Over 30 seeds we find it 0.9 to 1.8 times lower, by the reservoir's size, and cannot tell that from no gain."
	notes.Differences = append(notes.Differences, "The paper's plain network has the layer of probes too, all on. Ours has one read-out; selection=all gives the paper's.")
	return notes
}
