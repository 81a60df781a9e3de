package main

import (
	"engram/engine/num"
	"engram/engine/task"
)

// network is the smallest network with a memory. Each output is a weighted sum of
// the inputs and of its own last value, squashed. It implements [task.Network].
type network struct {
	weights []float32 // for each output: one for its last value, and one for each input
	outputs []float32
}

func newNetwork(ports task.Ports) *network {
	inputs, outputs := ports.Shape()
	return &network{weights: make([]float32, outputs*(1+inputs)), outputs: make([]float32, outputs)}
}

func (n *network) Reset()            { clear(n.outputs) }
func (n *network) Memory() []float32 { return n.outputs }

func (n *network) Step(inputs []float32) []float32 {
	for output, last := range n.outputs {
		weights := n.weights[output*(1+len(inputs)):]
		// Each conversion keeps the compiler from fusing a product into the sum.
		sum := float32(weights[0] * num.Tanh(last))
		for i, x := range inputs {
			sum += float32(weights[1+i] * x)
		}
		n.outputs[output] = sum
	}
	return n.outputs
}
