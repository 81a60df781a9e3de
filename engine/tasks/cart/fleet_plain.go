//go:build !(go1.27 && goexperiment.simd)

package cart

// newFleetRunner is never called in a build without SIMD, where no team has a fleet.
func newFleetRunner(*doublePole) fleetRunner { return nil }
