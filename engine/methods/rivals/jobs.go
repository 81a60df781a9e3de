package rivals

import (
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/internal/recurrent"
)

// A job is the generation's number, a count and that many models. Its answer is
// their evaluations. How a generation is split into jobs never changes a result.
const (
	stepsPerJob    = 200_000          // network steps, which take some tens of milliseconds
	maxJobModels   = 256              // bounds a job whose networks take few steps
	maxPendingJobs = 16               // bounds the memory of a large generation
	firstMeanSteps = stepsPerJob / 16 // a guess, until a generation has been measured
)

// evaluateGeneration evaluates and records the first size networks of the search.
func (t *trainer) evaluateGeneration(size int) error {
	t.evaluations = t.evaluations[:0]
	stepsBefore := t.run.Steps
	perJob := max(1, min(stepsPerJob/(1+t.meanSteps), maxJobModels))
	// A message to a worker would only slow a generation that fits in one job.
	if size <= perJob {
		t.evaluateHere(size)
	} else if err := t.evaluateInJobs(size, perJob); err != nil {
		return err
	}
	t.meanSteps = int(t.run.Steps-stepsBefore) / max(1, size)
	return nil
}

func (t *trainer) evaluateHere(size int) {
	t.models = resized(t.models, size)
	for i := range t.models {
		t.search.Express(i, &t.models[i])
	}
	t.evaluations = t.objective.evaluate(t.evaluations, t.generation, t.models)
	for i, e := range t.evaluations {
		t.objective.record(t.search, i, e)
	}
}

func (t *trainer) evaluateInJobs(size, perJob int) error {
	submitted := 0
	for len(t.evaluations) < size {
		for submitted < min(size, len(t.evaluations)+maxPendingJobs*perJob) {
			count := min(perJob, size-submitted)
			t.run.Submit(t.newJob(submitted, count))
			submitted += count
		}
		answer, err := t.run.Next()
		if err != nil {
			return err
		}
		for rest := packet.Packet(answer); len(rest) > 0; {
			e := takeEvaluation(&rest)
			t.objective.record(t.search, len(t.evaluations), e)
			t.evaluations = append(t.evaluations, e)
		}
		if err := t.report(); err != nil {
			return err
		}
	}
	return nil
}

// newJob returns the job for count networks of the generation, from the index first on.
func (t *trainer) newJob(first, count int) packet.Packet {
	t.models = resized(t.models, 1)
	model := &t.models[0]
	var job packet.Packet
	job.PutInt(t.generation)
	job.PutInt(count)
	for i := range count {
		t.search.Express(first+i, model)
		model.Put(&job)
	}
	return job
}

func newWorker(problem method.Problem) method.Worker {
	// A worker only evaluates, so its objective has a run that never starts.
	objective := newObjective(&method.Run{Problem: problem}, 0)
	var models []recurrent.Model
	var evaluations []evaluation
	return func(bytes []byte) ([]byte, error) {
		job := packet.Packet(bytes)
		generation := job.Int()
		models = resized(models, job.Int())
		for i := range models {
			models[i].Take(&job)
		}
		evaluations = objective.evaluate(evaluations[:0], generation, models)
		var answer packet.Packet
		for _, e := range evaluations {
			putEvaluation(&answer, e)
		}
		return answer, nil
	}
}

func putEvaluation(answer *packet.Packet, e evaluation) {
	answer.PutFloat64(e.fitness)
	answer.PutInt(e.steps)
	answer.PutBool(e.solved)
	answer.PutBool(e.perfect)
}

func takeEvaluation(answer *packet.Packet) evaluation {
	var e evaluation
	e.fitness = answer.Float64()
	e.steps = answer.Int()
	e.solved = answer.Bool()
	e.perfect = answer.Bool()
	return e
}

// resized returns count models to overwrite. It reuses the storage of the old ones.
func resized(models []recurrent.Model, count int) []recurrent.Model {
	return slices.Grow(models[:0], count)[:count]
}
