package forecaster

import (
	"encoding/json"
	"slices"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/task"
)

// savedNK is the model of [NK].
type savedNK struct {
	selector.Saved
	Reservoir design      `json:"reservoir"`
	Ridge     float64     `json:"ridge"`  // as given or chosen; for the reader only
	Probes    task.Floats `json:"probes"` // a read-out for each; see [features]
	Mixing    task.Floats `json:"mixing"` // the paper's w: k+1 positive weights for each output
}

// readout returns the ensemble of some outputs as one read-out, which it can
// since every layer after the reservoir is linear. An output is the weighted
// mean of its probes that are on (Eq. 5 and 6), and 0 if none is.
func (s savedNK) readout(shape nk.Shape, members ...nk.Member) []float32 {
	length := features(s.Reservoir.Units)
	sums := make([]float64, length)
	for _, member := range members {
		mixing, total := s.Mixing[member.Output*(shape.K+1):][:shape.K+1], 0.0
		for j, weight := range mixing {
			if member.Entry>>j&1 == 1 {
				total += float64(weight)
			}
		}
		for j, weight := range mixing {
			if member.Entry>>j&1 == 0 {
				continue
			}
			share := member.Alpha * float64(weight) / total
			for i, w := range s.Probes[shape.Probe(member.Output, j)*length:][:length] {
				sums[i] += float64(share * float64(w))
			}
		}
	}
	readout := make([]float32, length)
	for i, sum := range sums {
		readout[i] = float32(sum)
	}
	return readout
}

// ensemble implements [nk.Selective].
type ensemble struct {
	model
	saved savedNK
	shape nk.Shape
}

// Load implements [method.Method].
func (NK) Load(problem method.Problem, text json.RawMessage) (method.Model, error) {
	var saved savedNK
	if json.Unmarshal(text, &saved) != nil {
		return nil, input.KeyErrorf("model", `is damaged: it needs "selection", "top", "tables" and "reservoir", and "probes" and "mixing" in base64`)
	}
	shape := selector.ShapeOf(problem.Values)
	for _, err := range []error{
		saved.Check(shape),
		saved.Reservoir.check(problem.Values),
		checkWeights("probes", saved.Probes, shape.N*features(problem.Values.Int("reservoir"))),
		checkWeights("mixing", saved.Mixing, shape.Outputs()*(shape.K+1)),
	} {
		if err != nil {
			return nil, err
		}
	}
	if slices.Min(saved.Mixing) <= 0 {
		return nil, input.KeyErrorf("model", `"mixing" may hold only positive weights`)
	}
	return ensemble{newModel(problem, saved.Reservoir, saved.readout(shape, saved.Members(shape)...)), saved, shape}, nil
}

func (e ensemble) Selection() nk.Selection {
	return e.saved.Describe(e.shape, e.saved.Reservoir.Seed)
}

func (e ensemble) Reselect(bits []int, top int) (any, error) {
	var err error
	saved := e.saved
	saved.Saved, err = saved.Reselect(e.shape, bits, top)
	return saved, err
}
