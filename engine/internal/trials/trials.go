// Package trials lets several workers share the episodes by which a task judges one network.
//
// It is optional. A search or a run checks whether a task is a [Task], and otherwise leaves
// the whole of a score or a test to one worker. Both ways give the same bits.
package trials

import (
	"encoding/binary"
	"math"
	"slices"

	"engram/engine/task"
)

// A Task judges a network by a fixed list of episodes, its trials. The first Cost() of them
// give the network's score, and the rest are the held-out test.
type Task interface {
	task.Episodic
	// Trials returns their number.
	Trials() int
	// RunTrials takes a network through the trials from one index up to another. The
	// outcomes are valid until the next call of any method.
	RunTrials(network task.Network, from, to int) []task.Outcome
	// ScoreTrials is Score, given the outcomes of the first Cost() trials.
	ScoreTrials(outcomes []task.Outcome, dst *task.Score)
	// AssessTrials is Assess, given the outcomes of all the trials.
	AssessTrials(outcomes []task.Outcome) task.Assessment
}

// A Model is a trained model whose assessment is that of one network by its task.
type Model interface {
	// Assessed returns that network.
	Assessed() task.Network
}

// A packed outcome is its fitness, its steps, and one byte for whether it was solved.
const outcomeBytes = 8 + 4 + 1

// Pack appends some outcomes to the answer to a job.
func Pack(answer []byte, outcomes []task.Outcome) []byte {
	answer = slices.Grow(answer, outcomeBytes*len(outcomes))
	for _, outcome := range outcomes {
		answer = binary.LittleEndian.AppendUint64(answer, math.Float64bits(outcome.Fitness))
		answer = binary.LittleEndian.AppendUint32(answer, uint32(outcome.Steps))
		var solved byte
		if outcome.Solved {
			solved = 1
		}
		answer = append(answer, solved)
	}
	return answer
}

// Unpack appends to dst the outcomes that [Pack] wrote.
func Unpack(dst []task.Outcome, packed []byte) []task.Outcome {
	for bytes := range slices.Chunk(packed, outcomeBytes) {
		dst = append(dst, task.Outcome{
			Fitness: math.Float64frombits(binary.LittleEndian.Uint64(bytes)),
			Steps:   int(binary.LittleEndian.Uint32(bytes[8:])),
			Solved:  bytes[12] == 1,
		})
	}
	return dst
}
