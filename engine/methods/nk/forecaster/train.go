package forecaster

import (
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/task"
)

// trainer holds what both methods learn from one pass over the series.
type trainer struct {
	recipe
	run       *method.Run
	info      task.Series
	timeline  *task.Timeline
	reservoir *reservoir.Reservoir

	training, validation gram
	starts               [][]float32 // the state at the start of each free run of the validation

	done, whole float64 // work, in rough multiplications
}

// ridges are the candidates where the key is 0, largest first.
var ridges = []float64{1e2, 1e1, 1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10}

// newTrainer reads the series and settles the ridge. The counts of the
// read-outs to be fitted and to be run free only scale the progress.
func newTrainer(run *method.Run, fitted, scored int) (*trainer, error) {
	t := &trainer{recipe: recipeOf(run.Problem), run: run, info: run.Task.(task.Series)}
	t.timeline, t.reservoir = t.info.Timeline(), t.draw()
	if t.ridge == 0 {
		fitted += len(ridges)
	}
	t.whole = t.readingWork() + t.fittingWork(fitted) + t.scoringWork(scored)
	if err := t.read(); err != nil {
		return nil, err
	}
	if t.ridge == 0 {
		return t, t.chooseRidge()
	}
	return t, nil
}

func (t *trainer) readingWork() float64 {
	return float64(float64(len(t.timeline.Values)) * float64(t.Units*(t.Units+100)))
}

func (t *trainer) fittingWork(readouts int) float64 {
	return float64(float64(readouts*t.Units) * float64(t.Units*t.Units))
}

func (t *trainer) scoringWork(readouts int) float64 {
	return float64(float64(readouts) * float64(t.freeSteps()) * float64(40*t.Units))
}

// freeSteps is the length of all the validation's free runs.
func (t *trainer) freeSteps() int {
	steps := 0
	for _, run := range t.timeline.Runs {
		steps += run.End - run.Start
	}
	return steps
}

func (t *trainer) perform(work float64, s stage) error {
	s.from, s.to = t.done/t.whole, (t.done+work)/t.whole
	t.done += work
	return s.run(t.run)
}

// read drives the reservoir with the true series, and sums the Gram matrices a
// block of steps at a time.
func (t *trainer) read() error {
	const block = 256
	values, runs := t.timeline.Values, t.timeline.Runs
	size := features(t.Units) + 1
	t.training, t.validation = newGram(size), newGram(size)
	trainingJobs := batches(t.timeline.Validation-t.timeline.Training, block)

	n, read := newNetwork(t.reservoir, nil), 0
	var rows []float32
	return t.perform(t.readingWork(), stage{
		name: "Driving the reservoir with the series",
		jobs: trainingJobs + batches(len(values)-t.timeline.Validation, block),
		job: func(i int) (job packet.Packet) {
			first, end := t.timeline.Training+i*block, t.timeline.Validation
			if i >= trainingJobs {
				first, end = end+(i-trainingJobs)*block, len(values)
			}
			rows = rows[:0]
			for target := first; target < min(first+block, end); target++ {
				t.run.Spend(0, target-read)
				for ; read < target; read++ {
					n.advance(values[read : read+1])
				}
				rows = append(append(rows, n.state...), values[target-1], 1, values[target])
				if len(t.starts) < len(runs) && runs[len(t.starts)].Start == target {
					t.starts = append(t.starts, slices.Clone(n.state))
				}
			}
			job.PutInt(sumJob)
			job.PutFloat32s(rows)
			return job
		},
		take: func(i int, sums []float64) {
			if i < trainingJobs {
				t.training.add(sums)
			} else {
				t.validation.add(sums)
			}
		},
	})
}

// fit solves count ridge regressions on the training matrix, and returns their
// read-outs end to end.
func (t *trainer) fit(name string, count int, regression func(i int) (reads []int, ridge float64)) ([]float32, error) {
	length := features(t.Units)
	readouts := make([]float32, count*length)
	return readouts, t.perform(t.fittingWork(count), stage{
		name: name, jobs: count,
		job: func(i int) (job packet.Packet) {
			reads, ridge := regression(i)
			g := t.training.only(reads)
			job.PutInt(solveJob)
			job.PutInt(g.size)
			job.PutFloat64(ridge)
			job.PutFloat64s(g.sums)
			return job
		},
		take: func(i int, weights []float64) {
			reads, _ := regression(i)
			for j, feature := range reads {
				readouts[i*length+feature] = float32(weights[j])
			}
		},
	})
}

func (t *trainer) allUnits() []int {
	units := make([]int, t.Units)
	for i := range units {
		units[i] = i
	}
	return units
}

// chooseRidge takes the largest ridge whose error one step ahead on the
// validation stretch is within 2% of the best: smaller ones mostly fit noise.
func (t *trainer) chooseRidge() error {
	const tolerance = 1.02 * 1.02 // in squared error
	readouts, err := t.fit("Choosing the ridge", len(ridges), func(i int) ([]int, float64) { return t.reads(t.allUnits()), ridges[i] })
	if err != nil {
		return err
	}
	var errors []float64
	for readout := range slices.Chunk(readouts, features(t.Units)) {
		errors = append(errors, t.validation.squaredError(readout))
	}
	enough := tolerance * slices.Min(errors)
	t.ridge = ridges[slices.IndexFunc(errors, func(e float64) bool { return e <= enough })]
	return nil
}

// crown makes a model the run's outcome.
func (t *trainer) crown(model any, readout []float32) error {
	score := t.info.Validate(newNetwork(t.reservoir, readout))
	t.run.Spend(0, score.Steps)
	t.run.SetBest(method.Candidate{Model: model, Fitness: score.Fitness, Solved: score.Solved})
	return t.run.Report(func() method.Snapshot { return method.Snapshot{Share: 1, Stage: "Testing"} })
}
