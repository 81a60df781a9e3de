//go:build !(go1.27 && goexperiment.simd)

package senn

// newTapeKernel returns nil: without SIMD, tasks step a network through their tapes.
func newTapeKernel(Shape) tapeReader { return nil }
