package controller

import (
	"math/bits"
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/task"
)

// The kinds of job. Each answer begins with the episodes and steps that it took.
const (
	fillJob     = iota // score a span of the tables' entries
	watchJob           // find how the reservoir moves under an ensemble
	validateJob        // score an ensemble on the validation starts
)

// span is a stretch of the tables' entries, counted output by output.
type span struct{ from, to int }

// worker does the jobs of a search.
type worker struct {
	*wiring
	allOn bool

	team     *entryTeam
	scores   []float32
	ensemble readout
	batched  task.Network // of ensemble
	score    task.Score
}

// NewWorker implements [method.Method].
func (Method) NewWorker(problem method.Problem) (method.Worker, error) {
	w := &worker{wiring: newWiring(problem, problem.Values.Seed()), allOn: problem.Values.Text("selection") == selector.All}
	w.team = newEntryTeam(w.wiring)
	w.batched = w.wiring.batched(&w.ensemble)
	return func(job []byte) ([]byte, error) {
		in := packet.Packet(job)
		switch in.Int() {
		case fillJob:
			return w.fill(&in), nil
		case watchJob:
			return w.watch(&in), nil
		default:
			return w.validate(&in), nil
		}
	}, nil
}

// probesOf yields the probes that a search may have changed and a span reads.
func (w *wiring) probesOf(entries span) func(yield func(*tap) bool) {
	return func(yield func(*tap) bool) {
		for i := entries.from / w.Entries(); w.linear && i <= (entries.to-1)/w.Entries()+w.K; i++ {
			if !yield(&w.probes[i%w.N]) {
				return
			}
		}
	}
}

// runs reports whether an entry is worth an episode. Linear probes that are all
// off give no force; and if every probe will be on, the episodes that other
// entries would take are better spent on more rounds.
func (w *wiring) runs(entry int, allOn bool) bool {
	return !w.linear || entry == w.Entries()-1 || entry > 0 && !allOn
}

func (w *wiring) packFill(round int, entries span) (job packet.Packet) {
	for _, n := range []int{fillJob, round, entries.from, entries.to} {
		job.PutInt(n)
	}
	for probe := range w.probesOf(entries) {
		job.PutFloat32s(probe.weights)
	}
	return job
}

func (w *worker) fill(job *packet.Packet) packet.Packet {
	round, starts := job.Int(), w.episodic.RoundSize()
	entries := span{job.Int(), job.Int()}
	for probe := range w.probesOf(entries) {
		probe.weights = job.Float32s(probe.weights)
	}

	w.team.entries = w.team.entries[:0]
	for at := entries.from; at < entries.to; at++ {
		if entry := at % w.Entries(); w.runs(entry, w.allOn) {
			w.team.entries = append(w.team.entries, nk.Member{Output: at / w.Entries(), Entry: entry, Alpha: 1})
		}
	}
	// A kernel computes as many probes as its busiest lane needs, so like go with like.
	slices.SortStableFunc(w.team.entries, func(a, b nk.Member) int { return bits.OnesCount(uint(b.Entry)) - bits.OnesCount(uint(a.Entry)) })
	outcomes := w.episodic.RunRound(round, w.team)

	w.scores = resize(w.scores, entries.to-entries.from)
	clear(w.scores)
	for i, ending := range outcomes {
		entry := w.team.entries[i/starts]
		w.scores[entry.Output*w.Entries()+entry.Entry-entries.from] += float32(ending.Fitness / float64(starts))
	}
	answer := costOf(outcomes)
	answer.PutFloat32s(w.scores)
	return answer
}

func costOf(endings []task.Outcome) (answer packet.Packet) {
	steps := 0
	for _, ending := range endings {
		steps += ending.Steps
	}
	answer.PutInt(len(endings))
	answer.PutInt(steps)
	return answer
}

// packEnsemble makes a job about an ensemble of linear probes.
func packEnsemble(kind, round int, ensemble *readout) (job packet.Packet) {
	job.PutInt(kind)
	job.PutInt(round)
	job.PutFloat32s(ensemble.alphas)
	for _, tap := range ensemble.taps {
		job.PutFloat32s(tap.weights)
	}
	return job
}

func (w *worker) unpackEnsemble(job *packet.Packet) (round int) {
	round = job.Int()
	r := &w.ensemble
	r.alphas = job.Float32s(r.alphas)
	r.taps = resize(r.taps, len(r.alphas))
	for i := range r.taps {
		r.taps[i].weights = job.Float32s(r.taps[i].weights)
	}
	return round
}

func (w *worker) watch(job *packet.Packet) packet.Packet {
	round := w.unpackEnsemble(job)
	watched := newWatcher(w.network(&w.ensemble))
	outcomes := w.episodic.RunRound(round, task.Solo{Network: watched})
	answer := costOf(outcomes)
	answer.PutFloat32s(watched.factor())
	return answer
}

func (w *worker) validate(job *packet.Packet) (answer packet.Packet) {
	w.unpackEnsemble(job)
	w.episodic.Score(w.batched, &w.score)
	solved := 0
	if w.score.Solved {
		solved = 1
	}
	answer.PutInt(w.episodic.Cost())
	answer.PutInt(w.score.Steps)
	answer.PutFloat64(w.score.Fitness)
	answer.PutInt(solved)
	return answer
}
