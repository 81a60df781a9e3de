//go:build go1.27 && goexperiment.simd

package recurrent

import (
	"slices"
	"testing"

	"engram/engine/num"
	"engram/engine/task"
)

func TestBankReadsTapesAsNetworkDoes(t *testing.T) {
	bank := newBank(2, 3)
	for style := range 8 {
		r := num.NewRand(1, "tapes", style)
		models := []Model{randomModel(r, 2, 3, style)}
		network := NewNetwork(2, 3).Wire(&models[0])
		tapes := &task.Tapes{Codes: [][]float32{{1, 0}, {0, 1}, {0, 0}}, Outputs: 3}
		var want []float32
		for range 1 + r.IntN(200) {
			length := 1 + r.IntN(12)
			tape := task.Tape{Wants: make([]uint8, 1+r.IntN(length))}
			network.Reset()
			for step := range length {
				tape.Symbols = append(tape.Symbols, uint8(r.IntN(3)))
				for _, output := range network.Step(tapes.Codes[tape.Symbols[step]]) {
					if step >= length-len(tape.Wants) {
						want = append(want, task.Answer(output))
					}
				}
			}
			tapes.Add(tape)
		}
		got := make([]float32, len(want))
		bank.Load(models, 1)
		if bank.ReadTapes(tapes, got); !slices.Equal(got, want) {
			t.Errorf("style %d: the answers differ", style)
		}
	}
}

func TestBankStepsUnlikeModelsAsNetworksDo(t *testing.T) {
	const inputs, steps = 3, 20
	bank := newBank(inputs, 1)
	for style := range 16 {
		r, lanes := num.NewRand(1, "fleet", style), bank.lanes
		models, networks := make([]Model, lanes), make([]*Network, lanes)
		for lane := range models {
			if models[lane] = randomModel(r, inputs, 1, style); style >= 8 {
				goWild(r, &models[lane])
			}
			networks[lane] = NewNetwork(inputs, 1).Wire(&models[lane])
		}
		bank.Load(models, 1)
		for lane := range lanes {
			bank.Board(lane, lane)
		}
		sensors, got := make([]float32, inputs*lanes), make([]float32, lanes)
		for step := range steps {
			for i := range sensors {
				sensors[i] = float32(r.Normal())
			}
			bank.Step(sensors, got)
			for lane, network := range networks {
				want := num.Tanh(network.Step([]float32{sensors[lane], sensors[lanes+lane], sensors[2*lanes+lane]})[0])
				if got[lane] != want { // as NaN would be
					t.Fatalf("style %d, step %d, lane %d: got %v, want %v", style, step, lane, got[lane], want)
				}
			}
			lane := r.IntN(lanes)
			bank.Board(lane, lane)
			networks[lane].Reset()
		}
	}
}

// goWild gives a model the largest and smallest weights that it may have.
func goWild(r *num.Rand, m *Model) {
	for i := range m.Links {
		m.Links[i].Weight = []float32{MaxWeight, -MaxWeight, 1e-44, 0, -1e-20}[r.IntN(5)]
	}
}
