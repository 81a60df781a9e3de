//go:build !(go1.27 && goexperiment.simd && (amd64 || arm64 || wasm))

package senn

func newPhenotype(shape Shape) phenotype { return NewNetwork(shape, nil) }
