//go:build go1.27 && goexperiment.simd

package recurrent

import (
	"slices"
	"testing"

	"engram/engine/num"
	"engram/engine/task"
)

func TestBatchReadsTapesAsANetworkDoes(t *testing.T) {
	const inputs, outputs = 2, 3
	batch := newSIMDNetwork(inputs, outputs)
	random := num.NewRand(1, "tapes", 0)
	for _, k := range allKinds() {
		model := randomModel(random, inputs, outputs, k)
		network := networkOf(&model, inputs, outputs)
		tapes := &task.Tapes{Codes: [][]float32{{1, 0}, {0, 1}, {0, 0}}, Outputs: outputs}
		var want []float32
		for range 1 + random.IntN(200) {
			length := 1 + random.IntN(12)
			tape := task.Tape{Wants: make([]uint8, 1+random.IntN(length))}
			network.Reset()
			for step := range length {
				symbol := uint8(random.IntN(len(tapes.Codes)))
				tape.Symbols = append(tape.Symbols, symbol)
				for _, output := range network.Step(tapes.Codes[symbol]) {
					if step >= length-len(tape.Wants) {
						want = append(want, task.Answer(output))
					}
				}
			}
			tapes.Add(tape)
		}

		got := make([]float32, len(want))
		batch.Load([]Model{model})
		batch.ReadTapes(tapes, got)
		if !slices.Equal(got, want) {
			t.Errorf("%+v: the answers differ", k)
		}
	}
}

func TestBatchStepsUnlikeModelsAsNetworksDo(t *testing.T) {
	const inputs = 3
	extremes := []float32{MaxWeight, -MaxWeight, 1e-44, 0, -1e-20}
	batch := newSIMDNetwork(inputs, 1)
	random := num.NewRand(1, "fleet", 0)
	for _, k := range allKinds() {
		models := make([]Model, batch.lanes)
		for lane := range models {
			models[lane] = randomModel(random, inputs, 1, k)
		}
		compareLanes(t, random, batch, models)

		for _, model := range models {
			for i := range model.Links {
				model.Links[i].Weight = extremes[random.IntN(len(extremes))]
			}
		}
		compareLanes(t, random, batch, models)
	}
}

// compareLanes steps a model in each lane of a batch, and the same models as networks.
// After each step, one of them starts a new lifetime.
func compareLanes(t *testing.T, random *num.Rand, batch *simdNetwork, models []Model) {
	t.Helper()
	batch.Load(models)
	var networks []*Network
	for lane := range models {
		batch.Board(lane, lane)
		networks = append(networks, networkOf(&models[lane], batch.inputs, 1))
	}
	rows := make([]float32, batch.inputs*batch.lanes)
	got := make([]float32, batch.lanes)
	want := make([]float32, batch.lanes)
	for step := range 20 {
		for lane, network := range networks {
			inputs := make([]float32, batch.inputs)
			for i := range inputs {
				inputs[i] = float32(random.Normal())
				rows[i*batch.lanes+lane] = inputs[i]
			}
			want[lane] = num.Tanh(network.Step(inputs)[0])
		}
		batch.Step(rows, got)
		if !slices.Equal(got, want) {
			t.Fatalf("step %d of models like %+v: got %v, want %v", step, models[0], got, want)
		}
		restarted := random.IntN(batch.lanes)
		batch.Board(restarted, restarted)
		networks[restarted].Reset()
	}
}
