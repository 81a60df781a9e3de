package controller

import (
	"math"
	"math/bits"
	"slices"

	"engram/engine/internal/trials"
	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/nk"
	"engram/engine/task"
)

// A job begins with one of these kinds, and with the number of its round. Its answer
// begins with the network steps that it took.
const (
	fillJob     = iota // score a span of the tables' entries
	watchJob           // find the spread of the features under an ensemble
	validateJob        // score an ensemble on the validation starts
	trialsJob          // take an ensemble through a span of those starts
)

// span is a stretch of the tables' entries, counted table by table, or of a task's trials.
type span struct{ from, to int }

// cut returns some even parts of a span, or fewer if any would be empty.
func (s span) cut(count int) []span {
	length := s.to - s.from
	parts := make([]span, min(count, length))
	for i := range parts {
		parts[i] = span{s.from + i*length/len(parts), s.from + (i+1)*length/len(parts)}
	}
	return parts
}

// worker does the jobs of a search. It draws its own wiring from the run's seed, so a
// job carries only the weights that a search changes.
type worker struct {
	*wiring

	// The rest is storage that every job uses again.
	team     *entryTeam
	scores   []float32
	members  []nk.Member
	ensemble batchedNetwork
	recorder recorder
	score    task.Score
}

// NewWorker implements [method.Method].
func (Method) NewWorker(problem method.Problem) (method.Worker, error) {
	w := &worker{wiring: newWiring(problem, problem.Values.Seed())}
	w.team = newEntryTeam(w.wiring)
	w.ensemble = w.batched(w.newNetwork())
	return w.do, nil
}

func (w *worker) do(bytes []byte) ([]byte, error) {
	job := packet.Packet(bytes)
	kind := job.Int()
	round := job.Int()
	switch kind {
	case fillJob:
		return w.fill(round, &job), nil
	case watchJob:
		w.unpackEnsemble(&job)
		return w.watch(round), nil
	case trialsJob:
		w.unpackEnsemble(&job)
		return w.runTrials(&job), nil
	default:
		w.unpackEnsemble(&job)
		return w.validate(), nil
	}
}

// packFill returns the job that [worker.fill] does.
func (w *wiring) packFill(round int, probes [][]float32, entries span) packet.Packet {
	var job packet.Packet
	job.PutInt(fillJob)
	job.PutInt(round)
	job.PutInt(entries.from)
	job.PutInt(entries.to)
	first, end := w.changingProbes(entries)
	for probe := first; probe < end; probe++ {
		job.PutFloat32s(probes[probe%w.N])
	}
	return job
}

// changingProbes returns the range of probes that some entries read, or an empty one
// if no search changes them. On a ring the range may pass N, and wrap round.
func (w *wiring) changingProbes(entries span) (first, end int) {
	if w.linear == nil {
		return 0, 0
	}
	firstOutput := entries.from / w.Entries()
	lastOutput := (entries.to - 1) / w.Entries()
	return firstOutput, lastOutput + w.K + 1
}

// worthRunning reports whether an entry of a table is worth its episodes. The paper
// runs them all. Linear probes that are all off take no action. And if every probe is
// going to be on, the other entries' episodes are better spent on more rounds.
func (w *wiring) worthRunning(entry int) bool {
	switch {
	case w.linear == nil:
		return true
	case w.allOn:
		return entry == w.Entries()-1
	default:
		return entry != 0
	}
}

// fill answers with each entry's mean fitness over the episodes of a round.
func (w *worker) fill(round int, job *packet.Packet) packet.Packet {
	var entries span
	entries.from = job.Int()
	entries.to = job.Int()
	first, end := w.changingProbes(entries)
	for probe := first; probe < end; probe++ {
		w.takeProbe(probe%w.N, job)
	}

	w.scores = w.scores[:0]
	w.team.entries = w.team.entries[:0]
	for position := entries.from; position < entries.to; position++ {
		w.scores = append(w.scores, float32(noScore))
		member := nk.Member{Output: position / w.Entries(), Entry: position % w.Entries(), Alpha: 1}
		if w.worthRunning(member.Entry) {
			w.team.entries = append(w.team.entries, member)
		}
	}
	// A kernel computes as many probes as its busiest lane needs, so entries with
	// equally many go together.
	slices.SortStableFunc(w.team.entries, func(a, b nk.Member) int {
		return bits.OnesCount(uint(b.Entry)) - bits.OnesCount(uint(a.Entry))
	})

	outcomes := w.episodic.RunRound(round, w.team)
	starts := w.episodic.RoundSize()
	for i, member := range w.team.entries {
		position := member.Output*w.Entries() + member.Entry
		w.scores[position-entries.from] = meanFitness(outcomes[i*starts:][:starts])
	}
	answer := newAnswer(stepsOf(outcomes))
	answer.PutFloat32s(w.scores)
	return answer
}

// meanFitness returns noScore if an episode broke down. Its fitness would be so low
// that, once the tables were rescaled, all the other entries would look alike.
func meanFitness(outcomes []task.Outcome) float32 {
	var mean float32
	for _, outcome := range outcomes {
		if outcome.Fitness <= task.WorstFitness || math.IsNaN(outcome.Fitness) {
			return float32(noScore)
		}
		mean += float32(outcome.Fitness / float64(len(outcomes)))
	}
	return min(mean, math.MaxFloat32)
}

// packEnsemble returns a job of the quick preset that runs an ensemble.
func (w *wiring) packEnsemble(kind, round int, ensemble saved) packet.Packet {
	var job packet.Packet
	job.PutInt(kind)
	job.PutInt(round)
	for _, weights := range ensemble.Probes {
		job.PutFloat32s(weights)
	}
	job.PutInt(ensemble.Top)
	for _, member := range ensemble.Members(w.Shape) {
		job.PutInt(member.Output)
		job.PutInt(member.Entry)
		job.PutFloat64(member.Alpha)
	}
	return job
}

// unpackEnsemble makes w.ensemble that of a job.
func (w *worker) unpackEnsemble(job *packet.Packet) {
	for probe := range w.N {
		w.takeProbe(probe, job)
	}
	w.members = resize(w.members, job.Int())
	for i := range w.members {
		w.members[i].Output = job.Int()
		w.members[i].Entry = job.Int()
		w.members[i].Alpha = job.Float64()
	}
	w.connect(w.ensemble.network, w.members...)
}

func (w *worker) takeProbe(probe int, job *packet.Packet) {
	w.linear.weights[probe] = job.Float32s(w.linear.weights[probe])
}

// watch answers with the spread of the features over the episodes of a round.
func (w *worker) watch(round int) packet.Packet {
	watcher := newWatcher(w.ensemble.network, w.linear)
	outcomes := w.episodic.RunRound(round, task.Solo{Network: watcher})
	answer := newAnswer(stepsOf(outcomes))
	putSpread(&answer, watcher.spread())
	return answer
}

// runTrials answers with the outcomes of the span of trials that ends a job.
func (w *worker) runTrials(job *packet.Packet) packet.Packet {
	from := job.Int()
	to := job.Int()
	outcomes := w.episodic.(trials.Task).RunTrials(w.ensemble, from, to)
	return trials.Pack(newAnswer(stepsOf(outcomes)), outcomes)
}

// validate answers with the ensemble's score, and the spread of the features under it.
func (w *worker) validate() packet.Packet {
	watcher := laneWatcher{newWatcher(w.ensemble.network, w.linear), w.ensemble, &w.recorder}
	w.episodic.Score(watcher, &w.score)
	answer := newAnswer(w.score.Steps)
	answer.PutFloat64(w.score.Fitness)
	answer.PutBool(w.score.Solved)
	answer.PutBool(w.score.Perfect)
	putSpread(&answer, watcher.spread())
	return answer
}

// takeScore reads the start of what [worker.validate] wrote.
func takeScore(answer *packet.Packet) task.Score {
	var score task.Score
	score.Fitness = answer.Float64()
	score.Solved = answer.Bool()
	score.Perfect = answer.Bool()
	return score
}

func newAnswer(steps int) packet.Packet {
	var answer packet.Packet
	answer.PutInt(steps)
	return answer
}

func stepsOf(outcomes []task.Outcome) int {
	steps := 0
	for _, outcome := range outcomes {
		steps += outcome.Steps
	}
	return steps
}

func putSpread(answer *packet.Packet, s spread) {
	answer.PutFloat32s(s.lower)
	answer.PutInt(s.steps)
}

func takeSpread(answer *packet.Packet) spread {
	var s spread
	s.lower = answer.Float32s(nil)
	s.steps = answer.Int()
	return s
}
