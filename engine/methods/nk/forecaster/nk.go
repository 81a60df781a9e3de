package forecaster

import (
	"cmp"
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// NK is the NK ensemble on a series.
type NK struct{}

// Info implements [method.Method].
func (NK) Info() method.Info {
	return method.Info{
		Name: "nk", Title: "NK ensemble", Source: selector.Source, Needs: task.Forecasts,
		Summary: "Many read-outs share one reservoir, and dynamic programming picks those whose mixtures forecast best.",
	}
}

// Params implements [method.Method].
func (NK) Params(info task.Info, preset string) []param.Param {
	return append(selector.Params(20, 3, 0), presetRecipe(info, preset).params()...)
}

// Check implements [method.Method].
func (NK) Check(_ task.Info, values param.Values) error { return selector.Check(values) }

// NewWorker implements [method.Method].
func (NK) NewWorker(problem method.Problem) (method.Worker, error) { return newWorker(problem) }

// Search implements [method.Method]: it fits the probes, fills the tables and
// selects. If the budget or the user cuts the tables short, the entries that are
// left score 0.
func (NK) Search(run *method.Run) (method.Stop, error) {
	shape := selector.ShapeOf(run.Values)
	entries, stop := shape.Outputs()*shape.Entries(), method.StopComplete
	if entries > run.Remaining() {
		entries, stop = run.Remaining(), method.StopBudget
	}
	t, err := newTrainer(run, shape.N, entries)
	if err != nil {
		return "", err
	}
	saved := savedNK{Reservoir: t.design, Ridge: t.ridge, Mixing: make([]float32, shape.Outputs()*(shape.K+1))}
	if saved.Probes, err = t.fit("Fitting the probes", shape.N, t.probe); err != nil {
		return "", err
	}
	random := num.NewRand(t.Seed, "mixing", 0)
	for i := range saved.Mixing {
		saved.Mixing[i] = float32(1 - random.Float64())
	}

	landscape := selector.NewTables(shape)
	if err = t.fill(landscape, saved, entries); err != nil && run.Evaluations == 0 {
		return "", err
	}
	saved.Saved = selector.Choose(landscape, run.Values, 0)
	return stop, cmp.Or(err, t.crown(saved, saved.readout(shape, saved.Members(shape)...)))
}

// probe returns the regression of a probe, which sees its own random 90% of the reservoir.
func (t *trainer) probe(i int) (reads []int, ridge float64) {
	units := t.allUnits()
	num.Shuffle(num.NewRand(t.Seed, "probe", i), units)
	units = units[:batches(9*len(units), 10)]
	slices.Sort(units)
	return t.reads(units), t.ridge
}

// fill scores the first count entries by f = 1/(1 + mse) over the validation's
// free runs. An entry with every probe off keeps its 0: on a noisy series it
// would win, by forecasting the mean.
func (t *trainer) fill(landscape selector.Tables, saved savedNK, count int) error {
	// A job is a batch of entries on a group of runs.
	const batch, stepsPerJob = 64, 250
	runs := t.timeline.Runs
	group := max(1, stepsPerJob/(runs[0].End-runs[0].Start))
	groups, steps := batches(len(runs), group), t.freeSteps()

	var members []nk.Member
	for at := range count {
		if entry := at % landscape.Entries(); entry != 0 {
			members = append(members, nk.Member{Output: at / landscape.Entries(), Entry: entry, Alpha: 1})
		}
	}
	membersOf := func(job int) []nk.Member {
		return members[job/groups*batch : min((job/groups+1)*batch, len(members))]
	}

	var readouts []float32
	var squares [batch]float64
	err := t.perform(t.scoringWork(count), stage{
		name: "Filling the tables", jobs: batches(len(members), batch) * groups,
		draft: func() *method.Draft { return landscape.Draft(1, t.run.Evaluations) },
		job: func(i int) (job packet.Packet) {
			if i%groups == 0 {
				readouts = readouts[:0]
				for _, member := range membersOf(i) {
					readouts = append(readouts, saved.readout(landscape.Shape, member)...)
				}
			}
			job.PutInt(runJob)
			job.PutFloat32s(readouts)
			for run := i % groups * group; run < min((i%groups+1)*group, len(runs)); run++ {
				job.PutInt(run)
				job.PutFloat32s(t.starts[run])
			}
			return job
		},
		take: func(i int, answer []float64) {
			for j, sum := range answer {
				squares[j] += sum
			}
			if i%groups < groups-1 {
				return
			}
			for j, m := range membersOf(i) {
				landscape.Scores[m.Output][m.Entry], squares[j] = 1/(1+squares[j]/float64(steps)), 0
				t.run.Spend(m.Output*landscape.Entries()+m.Entry+1-t.run.Evaluations, steps-len(runs))
			}
		},
	})
	if err == nil {
		t.run.Spend(count-t.run.Evaluations, 0)
	}
	return err
}
