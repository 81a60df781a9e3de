package forecaster

import (
	"cmp"
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/forecast"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/num"
)

// Search implements [method.Method], in the paper's three phases. One evaluation is one
// entry of a table. If the budget or the user cuts the tables short, the rest score 0.
func (Method) Search(run *method.Run) (method.Stop, error) {
	shape := selector.ShapeOf(run.Values)
	entries := shape.Outputs() * shape.Entries()
	stop := method.StopComplete
	if entries > run.Remaining() {
		entries = run.Remaining()
		stop = method.StopBudget
	}
	candidates := candidatesOf(shape, entries)

	// Phase 1 fits the probes to the training stretch.
	workload := forecast.Workload{Fitted: shape.N, Scored: len(candidates)}
	trainer, err := forecast.NewTrainer(run, forecast.SettingsOf(run.Problem), workload)
	if err != nil {
		return "", err
	}
	probes, err := trainer.Fit("Fitting the probes", shape.N, func(probe int) forecast.Regression {
		return forecast.Regression{Units: unitsOfProbe(trainer.Design, probe), Ridge: trainer.Ridge}
	})
	if err != nil {
		return "", err
	}
	saved := savedModel{
		Reservoir: trainer.Design,
		Ridge:     trainer.Ridge,
		Probes:    probes,
		Mixing:    drawMixing(shape, run.Values.Seed()),
	}

	// Phase 2 fills the tables of the subfunctions fᵢ, by free runs on the validation stretch.
	tables := selector.NewTables(shape)
	interruption := trainer.Score(forecast.Scoring{
		StageName: "Filling the tables",
		Count:     len(candidates),
		Readout:   func(i int) []float32 { return saved.readout(shape, candidates[i]) },
		Scored: func(i int, mse float64) {
			c := candidates[i]
			tables.Scores[c.Output][c.Entry] = 1 / (1 + mse)
			entriesDone := c.Output*shape.Entries() + c.Entry + 1 // with those that needed no run
			run.Spend(entriesDone-run.Evaluations, 0)
		},
		Draft: func() *method.Draft { return tables.Draft(1, run.Evaluations) },
	})
	if interruption == nil {
		run.Spend(entries-run.Evaluations, 0) // the last entry too may have needed no run
	} else if run.Evaluations == 0 {
		return "", interruption
	}

	// Phase 3 selects the probes.
	saved.Saved = selector.Choose(tables, run.Values, 0)
	err = trainer.Finish(saved, saved.readout(shape, saved.Members(shape)...))
	return stop, cmp.Or(interruption, err)
}

// candidatesOf lists the outputs that must be run to fill the first count entries of
// the tables, each as an ensemble of one. It leaves out the entries with every probe
// off, which keep a score of 0. On a noisy series they would win, by forecasting the mean.
func candidatesOf(shape nk.Shape, count int) []nk.Member {
	var candidates []nk.Member
	for position := range count {
		if entry := position % shape.Entries(); entry != 0 {
			candidates = append(candidates, nk.Member{Output: position / shape.Entries(), Entry: entry, Alpha: 1})
		}
	}
	return candidates
}

// unitsOfProbe returns the random 90% of the reservoir that a probe sees, rounded up.
func unitsOfProbe(design forecast.Design, probe int) []int {
	units := design.AllUnits()
	num.Shuffle(num.NewRand(design.Seed, "probe", probe), units)
	units = units[:(9*len(units)+9)/10]
	slices.Sort(units)
	return units
}

// drawMixing draws the weights w of Eq. 6, each above 0 and at most 1.
func drawMixing(shape nk.Shape, seed uint64) []float32 {
	random := num.NewRand(seed, "mixing", 0)
	mixing := make([]float32, shape.Outputs()*(shape.K+1))
	for i := range mixing {
		mixing[i] = float32(1 - random.Float64())
	}
	return mixing
}
