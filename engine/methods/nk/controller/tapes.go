package controller

import (
	"engram/engine/internal/lanes"
	"engram/engine/task"
)

// tapeReader is a network with a fleet, which can read a sequence in each lane.
type tapeReader struct{ batchedNetwork }

var _ lanes.TapeReader = tapeReader{}

// fastest returns a network in the form that offers its task the most.
func (b batchedNetwork) fastest() task.Network {
	if b.fleet == nil {
		return b
	}
	return tapeReader{b}
}

// reading is how far one lane has come. It has nothing left if the lane is idle.
type reading struct {
	symbols []uint8   // those still to be read
	answers []float32 // where those still to be given go
}

// ReadTapes implements [lanes.TapeReader].
func (r tapeReader) ReadTapes(tapes *task.Tapes, dst []float32) {
	fleet := r.Fleet()
	width := laneCount()
	inputs := make([]float32, len(r.inputs)*width)
	outputs := make([]float32, tapes.Outputs*width)
	readings := make([]reading, width)
	waiting := tapes.List
	for left := tapes.Steps; left > 0; {
		for lane := range readings {
			for len(readings[lane].symbols) == 0 && len(waiting) > 0 {
				answers := len(waiting[0].Wants) * tapes.Outputs
				readings[lane] = reading{waiting[0].Symbols, dst[:answers]}
				waiting, dst = waiting[1:], dst[answers:]
				fleet.Board(lane, 0)
			}
			if symbols := readings[lane].symbols; len(symbols) > 0 {
				for input, x := range tapes.Codes[symbols[0]] {
					inputs[input*width+lane] = x
				}
			}
		}
		fleet.Step(inputs, outputs)
		lanes.Rest()
		for lane := range readings {
			own := &readings[lane]
			if len(own.symbols) == 0 {
				continue
			}
			if asked := len(own.answers) == len(own.symbols)*tapes.Outputs; asked {
				for output := range tapes.Outputs {
					own.answers[output] = task.Answer(outputs[output*width+lane])
				}
				own.answers = own.answers[tapes.Outputs:]
			}
			own.symbols = own.symbols[1:]
			left--
		}
	}
}
