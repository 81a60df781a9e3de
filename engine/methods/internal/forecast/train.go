package forecast

import (
	"errors"
	"math"
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/task"
)

// A Trainer holds what one pass over a series has learned. From that it can fit any
// number of read-outs, and score them by free runs.
type Trainer struct {
	// Settings are those that the trainer was given, except that Ridge is never 0.
	Settings

	run       *method.Run
	series    task.Series
	timeline  *task.Timeline
	reservoir *reservoir.Reservoir

	training, validation gram
	runStarts            [][]float32 // the reservoir's state at the start of each free run

	workDone, totalWork float64 // in rough counts of multiplications
}

// Workload is what a method will ask of its [Trainer]. It only scales the progress that is shown.
type Workload struct {
	Fitted int // the read-outs that it will fit
	Scored int // those that it will score by free runs
}

// NewTrainer drives a reservoir with the run's [task.Series], and chooses the ridge if it is 0.
func NewTrainer(run *method.Run, settings Settings, workload Workload) (*Trainer, error) {
	series := run.Task.(task.Series)
	t := &Trainer{Settings: settings, run: run, series: series, timeline: series.Timeline(), reservoir: settings.draw()}
	if err := checkTimeline(t.timeline); err != nil {
		return nil, err
	}
	if t.Ridge == 0 {
		workload.Fitted += len(candidateRidges)
	}
	t.totalWork = t.readingWork() + t.fittingWork(workload.Fitted) + t.scoringWork(workload.Scored)

	if err := t.readSeries(); err != nil {
		return nil, err
	}
	if t.Ridge == 0 {
		if err := t.chooseRidge(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// checkTimeline tells the author of a task what is wrong with its timeline.
func checkTimeline(timeline *task.Timeline) error {
	if timeline.Training < 0 || timeline.Training >= timeline.Validation || len(timeline.Runs) == 0 {
		return errors.New("the task's timeline needs a training stretch, and then at least one free run")
	}
	earliest := timeline.Validation
	for _, run := range timeline.Runs {
		if run.Start < earliest || run.End <= run.Start || run.End > len(timeline.Values) {
			return errors.New("the task's free runs must be in order, not empty, and within its validation stretch")
		}
		earliest = run.Start
	}
	for _, value := range timeline.Values {
		if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
			return errors.New("the task's series has a value that is infinite or NaN")
		}
	}
	return nil
}

// readSeries drives the reservoir with the true series. The workers sum the Gram
// matrices of the two stretches, a block of steps at a time.
func (t *Trainer) readSeries() error {
	const stepsPerJob = 256
	values := t.timeline.Values
	runs := t.timeline.Runs
	firstTarget := max(1, t.timeline.Training) // the first value follows nothing, so it is never a target
	trainingBlocks := split(firstTarget, t.timeline.Validation, stepsPerJob)
	blocks := slices.Concat(trainingBlocks, split(t.timeline.Validation, len(values), stepsPerJob))
	t.training = newGram(t.Features() + 1)
	t.validation = newGram(t.Features() + 1)

	n := newNetwork(t.reservoir, nil)
	fed := 0 // the values that the reservoir has had
	var steps []float32
	return t.perform(stage{
		name: "Driving the reservoir with the series",
		work: t.readingWork(),
		jobs: len(blocks),
		job: func(i int) []byte {
			steps = steps[:0]
			for target := blocks[i].start; target < blocks[i].end; target++ {
				for ; fed < target; fed++ {
					n.advance(values[fed : fed+1])
					t.run.Spend(0, 1)
				}
				steps = append(steps, n.state...)
				steps = append(steps, values[target-1], 1, values[target])
				for len(t.runStarts) < len(runs) && runs[len(t.runStarts)].Start == target {
					t.runStarts = append(t.runStarts, slices.Clone(n.state))
				}
			}
			return newGramJob(steps)
		},
		receive: func(i int, sums []float64) {
			if i < len(trainingBlocks) {
				t.training.add(sums)
			} else {
				t.validation.add(sums)
			}
		},
	})
}

// candidateRidges are those that chooseRidge tries, largest first.
var candidateRidges = []float64{1e2, 1e1, 1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10}

// chooseRidge takes the largest ridge whose error one step ahead, on the validation
// stretch, is within 2% of the best. Smaller ones mostly fit noise.
func (t *Trainer) chooseRidge() error {
	const tolerance = 1.02 * 1.02 // in squared error
	readouts, err := t.Fit("Choosing the ridge", len(candidateRidges), func(i int) Regression {
		return Regression{Units: t.AllUnits(), Ridge: candidateRidges[i]}
	})
	if err != nil {
		return err
	}
	var squaredErrors []float64
	for readout := range slices.Chunk(readouts, t.Features()) {
		squaredErrors = append(squaredErrors, t.validation.squaredError(readout))
	}
	goodEnough := tolerance * slices.Min(squaredErrors)
	chosen := slices.IndexFunc(squaredErrors, func(e float64) bool { return e <= goodEnough })
	t.Ridge = candidateRidges[chosen]
	return nil
}

// LearnFromValidation makes later fits learn from the validation stretch too.
func (t *Trainer) LearnFromValidation() { t.training.add(t.validation.sums) }

// A Regression says how to fit one read-out.
type Regression struct {
	Units []int // those that the read-out sees, in rising order; the others get a weight of 0
	Ridge float64
}

// Fit fits count read-outs to the training stretch, and returns them end to end.
// It may ask for a regression more than once. stageName is shown with the progress.
func (t *Trainer) Fit(stageName string, count int, regression func(i int) Regression) ([]float32, error) {
	readouts := make([]float32, count*t.Features())
	err := t.perform(stage{
		name: stageName,
		work: t.fittingWork(count),
		jobs: count,
		job: func(i int) []byte {
			r := regression(i)
			return newSolveJob(t.training.only(t.featuresOf(r)), r.Ridge)
		},
		receive: func(i int, weights []float64) {
			readout := readouts[i*t.Features():]
			for j, feature := range t.featuresOf(regression(i)) {
				readout[feature] = float32(weights[j])
			}
		},
	})
	return readouts, err
}

// featuresOf lists the features to which a regression gives a weight.
func (t *Trainer) featuresOf(r Regression) []int {
	latest := t.Units
	bias := t.Units + 1
	if t.SeesLatest {
		return append(slices.Clip(r.Units), latest, bias)
	}
	return append(slices.Clip(r.Units), bias)
}

// Scoring is a list of read-outs to be scored by the free runs of the validation stretch.
type Scoring struct {
	StageName string // shown with the progress
	Count     int
	Readout   func(i int) []float32
	// Scored takes the mean squared error of each read-out, in order.
	Scored func(i int, mse float64)
	// Draft shows the scores so far. It may be nil.
	Draft func() *method.Draft
}

// Score runs read-outs free. It spends their network steps, and leaves it to the
// caller to count evaluations.
func (t *Trainer) Score(s Scoring) error {
	// A job is a batch of read-outs on a group of runs. The jobs of one batch come together.
	const readoutsPerJob, stepsPerJob = 64, 250
	runs := t.timeline.Runs
	batches := split(0, s.Count, readoutsPerJob)
	groups := split(0, len(runs), max(1, stepsPerJob/(runs[0].End-runs[0].Start)))
	forecasts := t.freeForecasts()

	var readouts []float32
	var totals [readoutsPerJob]float64
	return t.perform(stage{
		name:  s.StageName,
		work:  t.scoringWork(s.Count),
		jobs:  len(batches) * len(groups),
		draft: s.Draft,
		job: func(job int) []byte {
			batch := batches[job/len(groups)]
			group := groups[job%len(groups)]
			if group.start == 0 {
				readouts = readouts[:0]
				for i := batch.start; i < batch.end; i++ {
					readouts = append(readouts, s.Readout(i)...)
				}
			}
			return newFreeRunJob(readouts, group, t.runStarts)
		},
		receive: func(job int, squaredErrors []float64) {
			batch := batches[job/len(groups)]
			group := groups[job%len(groups)]
			for i, sum := range squaredErrors {
				totals[i] += sum
			}
			if group.end < len(runs) {
				return
			}
			for i := batch.start; i < batch.end; i++ {
				t.run.Spend(0, forecasts-len(runs)) // a run's first forecast takes no step
				s.Scored(i, totals[i-batch.start]/float64(forecasts))
			}
			clear(totals[:])
		},
	})
}

// freeForecasts returns the total length of the validation's free runs.
func (t *Trainer) freeForecasts() int {
	total := 0
	for _, run := range t.timeline.Runs {
		total += run.End - run.Start
	}
	return total
}

// Finish makes a model the run's outcome. readout is the one that the model forecasts with.
func (t *Trainer) Finish(model any, readout []float32) error {
	score := t.series.Validate(newNetwork(t.reservoir, readout))
	t.run.Spend(0, score.Steps)
	t.run.SetBest(method.Candidate{Model: model, Fitness: score.Fitness, Solved: score.Solved})
	return t.run.Report(func() method.Snapshot { return method.Snapshot{Share: 1, Stage: "Testing"} })
}
