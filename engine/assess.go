package engine

import (
	"encoding/binary"
	"encoding/json"

	"engram/engine/internal/trials"
	"engram/engine/method"
	"engram/engine/task"
)

// This file shares the test at the end of a run among the run's workers. On the cart it
// is a tenth of all the work.

// leastTrials is the fewest trials that are worth a job, for which a worker must load the model.
const leastTrials = 32

// assessOn is [Model.Assess], with the episodes shared among the workers of a queue if the
// task allows it. saved is the model's text.
func (m *Model) assessOn(q *queue, saved json.RawMessage) (task.Assessment, error) {
	divisible, taskDivides := m.prepared.problem.Task.(trials.Task)
	_, modelDivides := m.model.(trials.Model)
	if !taskDivides || !modelDivides || len(q.workers) == 1 {
		return m.Assess(), nil
	}

	count := divisible.Trials()
	jobs := min(len(q.workers), max(1, count/leastTrials))
	for i := range jobs {
		job := binary.LittleEndian.AppendUint32(nil, uint32(i*count/jobs))
		job = binary.LittleEndian.AppendUint32(job, uint32((i+1)*count/jobs))
		q.submit(append(job, saved...), trialsJob)
	}
	outcomes := make([]task.Outcome, 0, count)
	for range jobs {
		answer, err := q.Next()
		if err != nil {
			return task.Assessment{}, err
		}
		outcomes = trials.Unpack(outcomes, answer)
	}
	return divisible.AssessTrials(outcomes), nil
}

// runTrials does one job of [Model.assessOn].
func runTrials(m method.Method, problem method.Problem, job []byte) ([]byte, error) {
	from := int(binary.LittleEndian.Uint32(job))
	to := int(binary.LittleEndian.Uint32(job[4:]))
	model, err := m.Load(problem, job[8:])
	if err != nil {
		return nil, err
	}
	outcomes := problem.Task.(trials.Task).RunTrials(model.(trials.Model).Assessed(), from, to)
	return trials.Pack(nil, outcomes), nil
}
