package recurrent

import "engram/engine/internal/lanes"

// A Batch runs many episodes or tapes side by side, one in each SIMD lane. It gives
// the same bits as a [Network].
type Batch interface {
	// Load readies some models, which must not change while the batch is in use. They
	// are the members of the fleet, and the first of them reads tapes.
	//
	// Each must be [Model.Batchable]. They must also agree in their sigmoid, in being
	// layered and in having time constants, as the models of one search do.
	Load(models []Model)
	lanes.Fleet
	lanes.TapeReader
}

// Batchable reports whether a [Batch] can run the model. A batch has one weight for
// each pair of nodes, and adds them up in the order of their sources. So the links
// must be in the order of [CompareLinks], with no two alike. A layered model must also
// have no link from an output, which a batch would add before the hidden neurons.
func (m *Model) Batchable(inputs, outputs int) bool {
	firstOutput := inputs + len(m.Biases) - outputs
	for i, link := range m.Links {
		if i > 0 && CompareLinks(m.Links[i-1], link) >= 0 {
			return false
		}
		if m.Layered && link.From >= firstOutput {
			return false
		}
	}
	return true
}
