// Package load estimates what a search asks of a device, so that a link cannot
// start more than the device can bear.
package load

import (
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/task"
)

const megabyte = 1_000_000

// Bytes estimates the peak memory of one search of a spec, on one worker. It errs high,
// mostly by less than a factor of 3.
//
// It reads only the spec's keys, since the page links no search. A user's own file is
// taken to be as large as its reader allows.
//
// The estimate is a sum with a term for each thing that grows with a key. The form of a
// term follows from what the search stores. Its factor was fitted to the peak heap of
// native runs with that key at its limit, so it includes the garbage between two
// collections, which can be as large again. A browser never takes such memory back.
// load_test.go has the measurements, and a benchmark that repeats them.
func Bytes(spec engine.Spec) int64 {
	const anySearch = 8 * megabyte
	s := search{spec}
	return anySearch + s.taskBytes() + s.methodBytes()
}

// search is a spec whose keys can be read as numbers.
type search struct{ engine.Spec }

// number returns the value of an integer key, or 0 if the spec has no such key.
func (s search) number(key string) int64 {
	value, _ := strconv.ParseInt(s.Get(key), 10, 64)
	return value
}

func (s search) isPaper() bool { return s.Get("preset") == "paper" }

// taskBytes is for the task's cases.
func (s search) taskBytes() int64 {
	switch s.Get("task") {
	case "maze":
		return 16 * megabyte
	case "world":
		return 60 * megabyte // for the lanes of the largest program, and the states of the longest validation
	case "sequences":
		return 45 * megabyte
	case "series":
		return 70 * megabyte
	}
	const perSquare = 500 // of a corridor, with the walls beside it, for both sides of the cheese
	var squares int64
	for text := range strings.SplitSeq(s.Get("corridor"), ",") {
		length, _ := strconv.ParseInt(text, 10, 64)
		squares += length
	}
	return perSquare * squares
}

// ports returns the most inputs and outputs that the task's networks can have.
func (s search) ports() (inputs, outputs int64) {
	switch s.Get("task") {
	case "sequences":
		return 26, 8
	case "world":
		return 32, 8
	case "majority", "two-in-a-row", "three-in-a-row":
		return 1, 1
	case "double-pole":
		return 3, 1
	default:
		return 4, 4 // aⁿbⁿcⁿ has these, and a mouse has one fewer in all.
	}
}

func (s search) methodBytes() int64 {
	switch s.Get("method") {
	case "senn":
		return s.stateEnhancedBytes()
	case "esn":
		return s.regressionBytes(80)
	case "nk":
		if s.Task().Offers(task.Scores) {
			return s.ensembleBytes() + s.controllerBytes()
		}
		return s.ensembleBytes() + s.regressionBytes(160)
	case "lstm", "evolino":
		return s.memoryCellBytes()
	default:
		return s.rivalBytes()
	}
}

// stateEnhancedBytes is for the genomes. The key states adds nothing, since a gene has room for all.
func (s search) stateEnhancedBytes() int64 {
	inputs, outputs := s.ports()
	weights := max(inputs*outputs, (inputs+outputs)*s.number("hidden"))
	population := s.number("population")
	if s.isPaper() {
		// The genomes are packed. They start with a few genes, and gain more with each generation.
		generations := s.number("max-evaluations") / population
		genes := min(400+50*generations, 1600)
		const rememberedScores = 128 // two of 32 bytes, and as much again before the heap is collected
		return population * (genes + 6*weights + rememberedScores)
	}
	const islands, islandRoom = 8, 256
	return (population + islands*min(population, islandRoom)) * (2000 + 12*weights)
}

// trialsPerNeuron is how many times larger a generation of ESP is than its population.
const trialsPerNeuron = 10

// memoryCellBytes is for lstm's record of the longest sequence, or for Evolino's generation.
func (s search) memoryCellBytes() int64 {
	const longestSequence = 5000
	inputs, _ := s.ports()
	cells := s.number("cells")
	weights := 4 * cells * (inputs + cells + 2)
	return 100*cells*longestSequence + 30*trialsPerNeuron*s.number("population")*weights
}

// rivalBytes is for a generation of networks, each held as a vector and as a list of links.
func (s search) rivalBytes() int64 {
	inputs, outputs := s.ports()
	hidden := s.number("hidden")
	neurons := hidden + outputs
	weights := neurons * (inputs + neurons + 2) // if all are linked, each with a bias and a time constant
	population := s.number("population")

	const perWeight = 56
	switch s.Get("method") {
	case "feedforward":
		return strategyBytes(population, hidden*(inputs+1)+outputs*(hidden+1))
	case "cma-es":
		return strategyBytes(population, weights)
	case "esp":
		if s.isPaper() {
			population += population / 2 // The children join it.
		}
		return trialsPerNeuron * population * weights * perWeight
	case "cosyne":
		return (population + population/2) * weights * perWeight // With paper, the children join it.
	case "ce":
		const perTree = 6000 // with its place in the generation before
		return population * perTree
	case "neat":
		const grownLinks = 150
		return population * (weights + grownLinks) * perWeight
	default:
		return population * weights * perWeight
	}
}

// strategyBytes is for CMA-ES, which has three vectors for each network. It also has a
// covariance matrix and its factor, of 8 bytes a number, and makes both anew at a restart.
func strategyBytes(population, weights int64) int64 {
	return 96*population*weights + 32*weights*weights
}

// entries counts those of all the tables of an NK ensemble.
func (s search) entries() int64 { return s.number("n") << (s.number("k") + 1) }

// ensembleBytes is for the tables and the probes' weights, and for their text in a saved model.
func (s search) ensembleBytes() int64 {
	return 140*s.entries() + 70*s.number("n")*s.number("reservoir")
}

// controllerBytes is for the quick preset, which submits all the jobs of a round at once.
// Each job carries the weights of k + 1 probes, and a larger reservoir also makes for more jobs.
func (s search) controllerBytes() int64 {
	if s.isPaper() {
		return 0
	}
	units := s.number("reservoir")
	jobs := s.entries() * (s.number("k") + 1) * units * units / 2500
	return jobs + 100*s.number("top")*units
}

// regressionBytes is for the square matrices of ridge regression. Many are under way at once.
func (s search) regressionBytes(perPairOfUnits int64) int64 {
	units := s.number("reservoir")
	return perPairOfUnits * units * units
}
