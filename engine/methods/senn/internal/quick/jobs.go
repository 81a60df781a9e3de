package quick

import (
	"encoding/binary"
	"math"

	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/floats"
	"engram/engine/methods/senn/internal/scoring"
)

// NewWorker returns the worker of a [Search]. A job is packed genomes, end to end,
// and its answer is their packed evaluations.
func NewWorker(evaluate scoring.Evaluator) method.Worker {
	var genome senn.Genome
	var evaluation scoring.Evaluation
	answerSize := 0 // that of the last answer, which the next is likely to match
	return func(job []byte) ([]byte, error) {
		answer := make([]byte, 0, answerSize)
		for len(job) > 0 {
			job = genome.Unpack(job)
			evaluate(&genome, &evaluation)
			answer = packEvaluation(answer, &evaluation)
		}
		answerSize = len(answer)
		return answer, nil
	}
}

// A packed evaluation is five words of 64 bits, and then its Parts. The first word
// holds Steps above two flags. The others are Behaviour, Fitness, Loss and Flaw.
const (
	evaluationBytes = 5 * 8
	solvedFlag      = 1
	perfectFlag     = 2
	flagBits        = 2
)

func packEvaluation(dst []byte, e *scoring.Evaluation) []byte {
	first := uint64(e.Steps) << flagBits
	if e.Solved {
		first |= solvedFlag
	}
	if e.Perfect {
		first |= perfectFlag
	}
	words := [...]uint64{
		first, e.Behaviour, math.Float64bits(e.Fitness), math.Float64bits(e.Loss), math.Float64bits(e.Flaw),
	}
	for _, word := range words {
		dst = binary.LittleEndian.AppendUint64(dst, word)
	}
	return floats.Pack(dst, e.Parts)
}

// unpackEvaluation overwrites e with the evaluation at the front of src, and returns the rest of src.
func unpackEvaluation(e *scoring.Evaluation, src []byte) (rest []byte) {
	words := (*[evaluationBytes]byte)(src)
	first := binary.LittleEndian.Uint64(words[:])
	e.Steps = int(first >> flagBits)
	e.Solved = first&solvedFlag != 0
	e.Perfect = first&perfectFlag != 0
	e.Behaviour = binary.LittleEndian.Uint64(words[8:])
	e.Fitness = math.Float64frombits(binary.LittleEndian.Uint64(words[16:]))
	e.Loss = math.Float64frombits(binary.LittleEndian.Uint64(words[24:]))
	e.Flaw = math.Float64frombits(binary.LittleEndian.Uint64(words[32:]))
	e.Parts, rest = floats.Unpack(e.Parts, src[evaluationBytes:])
	return rest
}
