// Package senn is the state-enhanced neural network of Montana, VanWyk and Brinn,
// "Evolution of Internal Dynamics for Neural Network Nodes". Section numbers such
// as §3.2 refer to that paper.
//
// Such a network has no recurrent connection. Instead every node holds a few
// numbers, its states, and all nodes update them by the same evolved rules, the
// genes. So all the network's memory is inside its nodes.
//
// Read these files in order, beside the paper:
//
//	genome.go        §3.2    the weights and the genes: [Genome]
//	network.go       §3.1    what a genome computes: [Network]
//	operators.go     §3.3.1  how genomes are made and changed: [Breeder]
//	steady_state.go  §3.3    the genetic algorithm: [SteadyState]
//
// The other files are ours. They write a genome as text for people (rules.go and
// rules_parse.go), as JSON (genome_json.go) and as bytes (genome_packed.go), and
// show a network's inside in a replay (network_replay.go).
//
// This package knows no task. Package [engram/engine/methods/senn/evolution] makes
// it a method of the engine, and adds a quicker search and SIMD kernels.
package senn
