// Package controller trains an NK ensemble to act in any task that has a score. It is the
// method nk of Whitley, Tinós and Chicano, "Optimal Neuron Selection and
// Generalization: NK Ensemble Neural Networks" (PPSN 2018), sections 3 and 4.2.
//
// The task's inputs feed a fixed random reservoir. N neurons, the probes, read the
// reservoir, and each of N outputs reads K+1 neighbouring probes. Every output tries
// the task alone, under each on-or-off setting of its probes, and its scores fill a
// table. Package nk then finds the best probes to turn on. The trained controller,
// the ensemble, is a weighted mean of the best outputs. An output in this sense is
// a whole controller: it has a value for each of the task's actions.
//
// The published method, preset=paper, is in the files to read first:
//
//	network.go  the network, and how it steps
//	paper.go    the paper's probes and outputs, and its one round of selection
//
// Engram's variant, preset=quick, repeats that round, and mutates the probes in between:
//
//	linear.go   probes that can be mutated
//	rounds.go   the search
//	mutate.go   the mutation
//
// scored.go lets both play a task that has no episodes.
//
// recipes.go has the constants of both, for the cart and for any other task, and
// wiring.go draws a network from them. search.go keeps the state of a run. jobs.go and
// worker.go share the episodes out. team.go, tapes.go and watcher_lanes.go, with the fleet
// and kernel files, run them side by side in SIMD lanes. None of those changes a result.
package controller
