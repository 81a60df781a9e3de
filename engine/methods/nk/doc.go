// Package nk finds, exactly, the best setting of N switches whose effects are known
// from small tables.
//
// It is the selection step of Whitley, Tinós and Chicano, "Optimal Neuron Selection
// and Generalization: NK Ensemble Neural Networks" (PPSN 2018), section 3. There
// the switches are neurons, called probes, and xⱼ is 1 if probe j is on. Output i
// of the network reads only probes i to i+K, so its score fᵢ(x) fits in a table of
// 2^(K+1) entries. Such a set of tables is an adjacent NK landscape. Dynamic
// programming finds the x that maximises Σ fᵢ(x), without trying all 2^N.
//
// The package knows nothing of networks. Give your tables to [NewLandscape], ask
// for the [Landscape.Optimum], and weigh the outputs with [Landscape.Ensemble].
//
// Read landscape.go first, and then optimum.go. The packages controller and
// forecaster, below this one, fill the tables by running networks.
package nk
