//go:build !(go1.27 && goexperiment.simd)

package recurrent

// NewBank returns nil: without SIMD, tasks step one [Network] at a time.
func NewBank(_, _ int) Bank { return nil }
