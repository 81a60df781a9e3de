package controller

import (
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/num"
	"engram/engine/task"
)

// selectOnce is the method as published, section 3. Step 1, the drawing of the
// network, is done. No weight ever changes.
func (s *search) selectOnce() (method.Stop, error) {
	// Step 2: run each output under each setting of its probes, to fill its table.
	// If the budget runs out, the entries that are left score 0.
	entries := min(s.allEntries(), s.run.Remaining()/s.episodic.RoundSize())
	s.submitTables(roundUnderWay{s.saveWiring().Probes, entries}, s.run.Workers, func() error {
		s.showBestEntry()
		return s.report(float64(len(s.scores))/float64(entries), s.entries)
	})
	if err := s.waitForTables(); err != nil {
		return "", err
	}

	// Step 3: find the best probes by dynamic programming, and weigh the outputs.
	selection := selector.Choose(s.tables(), s.run.Values, 0)

	// The single outputs only stood in for the ensemble. It may score less than they
	// do on the training starts, and yet pass more of the test.
	s.run.ForgetHistory()
	s.setResult(selection)
	if entries < s.allEntries() {
		return method.StopBudget, s.report(1, s.entries)
	}
	return method.StopComplete, s.report(1, s.entries)
}

// showBestEntry makes the best single output so far the run's result, so that there
// is one to show while the tables fill.
func (s *search) showBestEntry() {
	fitness := orient(s.run.Info, max(slices.Max(s.scores), task.WorstFitness))
	if s.run.Updates == 0 || s.run.Info.Better(fitness, s.run.Best.Fitness) {
		s.run.SetBest(method.Candidate{Model: s.save(s.tables().BestOutput()), Fitness: fitness})
	}
}

// paperWeight bounds every weight of the network of section 4.2.
const paperWeight = 0.6

// tanhProbes are the probes and the outputs of section 4.2. All are tanh units with
// fixed random weights. As in the authors' program, an output is Eq. 5 through a
// tanh, with a bias and without the rescaling of Eq. 6.
type tanhProbes struct {
	shape   nk.Shape
	probes  []denseUnit
	outputs [][]outputUnit // indexed by output, and then by action

	// placeOf is storage for connect. It has each probe's index in the dense layer,
	// or notPlaced.
	placeOf []int32
}

const notPlaced = -1

// outputUnit gives one action of one output.
type outputUnit struct {
	bias    float32
	weights []float32 // one for each of the output's K+1 probes
}

func newTanhProbes(w *wiring, random *num.Rand) *tanhProbes {
	drawBias := func() float32 { return float32(random.Uniform(-w.recipe.paperBias, w.recipe.paperBias)) }
	p := &tanhProbes{
		shape:   w.Shape,
		probes:  make([]denseUnit, w.N),
		outputs: make([][]outputUnit, w.Outputs()),
		placeOf: slices.Repeat([]int32{notPlaced}, w.N),
	}
	for i := range p.probes {
		p.probes[i].bias = drawBias()
		p.probes[i].weights = reservoir.Uniform(random, w.units(), paperWeight)
	}
	for i := range p.outputs {
		p.outputs[i] = make([]outputUnit, w.actions())
		for action := range p.outputs[i] {
			p.outputs[i][action].bias = drawBias()
			p.outputs[i][action].weights = reservoir.Uniform(random, w.K+1, paperWeight)
		}
	}
	return p
}

// connect implements [probeLayer]. The dense layer gets each probe that is on for
// some member, once.
func (p *tanhProbes) connect(r *readout, members []nk.Member) {
	actions := len(p.outputs[0])
	r.dense = r.dense[:0]
	r.sparse = resize(r.sparse, len(members)*actions)
	for i, member := range members {
		for action, output := range p.outputs[member.Output] {
			unit := &r.sparse[i*actions+action]
			unit.Bias = output.bias
			unit.Links = unit.Links[:0]
			for j, weight := range output.weights {
				if isOn(member, j) {
					from := p.place(r, p.shape.Probe(member.Output, j))
					unit.Links = append(unit.Links, reservoir.Link{From: from, Weight: weight})
				}
			}
		}
	}
	for _, member := range members {
		for j := range p.shape.K + 1 {
			p.placeOf[p.shape.Probe(member.Output, j)] = notPlaced
		}
	}
}

// place returns a probe's index in the dense layer, and adds it if it is not there yet.
func (p *tanhProbes) place(r *readout, probe int) int32 {
	if p.placeOf[probe] == notPlaced {
		p.placeOf[probe] = int32(len(r.dense))
		r.dense = append(r.dense, p.probes[probe])
	}
	return p.placeOf[probe]
}

// value implements [probeLayer]. All actions share a probe.
func (p *tanhProbes) value(probe, _ int, state []float32) float32 {
	return num.Tanh(p.probes[probe].sum(state))
}
