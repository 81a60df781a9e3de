//go:build !(go1.27 && goexperiment.simd)

package forecaster

import "engram/engine/methods/internal/reservoir"

func runFree(reservoir *reservoir.Reservoir) freeRunner { return runFreePlain(reservoir) }

func sumProducts(g gram, rows []float32) { sumProductsPlain(g, rows) }
