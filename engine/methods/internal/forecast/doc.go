// Package forecast is what the two methods for series share: the plain echo state
// network (package esn) and the NK ensemble (package nk/forecaster).
//
// The series drives a fixed random reservoir. At each step, its features are the
// reservoir's units, the latest value and a constant 1. A read-out has a weight for
// each feature, and the weighted sum is its forecast of the next value. Ridge
// regression finds the weights. In a free run each forecast is the next input.
// Equations are numbered as in Whitley, Tinós and Chicano, "Optimal Neuron Selection
// and Generalization: NK Ensemble Neural Networks", §4.1.
//
// Read network.go for the model, gram.go for the regression, and train.go for the
// steps of training that the methods call. jobs.go shares those steps among workers,
// and kernel_simd.go does their arithmetic faster, with the same bits.
package forecast
