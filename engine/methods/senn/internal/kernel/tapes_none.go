//go:build !(go1.27 && goexperiment.simd)

package kernel

import "engram/engine/methods/senn"

// newTapeKernel returns nil, since this build has no SIMD.
func newTapeKernel(senn.Shape) tapeReader { return nil }
