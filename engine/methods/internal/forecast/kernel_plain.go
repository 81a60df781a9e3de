//go:build !(go1.27 && goexperiment.simd)

package forecast

import "engram/engine/methods/internal/reservoir"

func newFreeRunner(r *reservoir.Reservoir) freeRunner { return newPlainFreeRunner(r) }

func (g gram) fill(steps []float32) { g.fillPlain(steps) }
