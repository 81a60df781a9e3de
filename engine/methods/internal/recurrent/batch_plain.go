//go:build !(go1.27 && goexperiment.simd)

package recurrent

// NewBatch returns nil, since this build has no SIMD. Tasks then step one [Network] at a time.
func NewBatch(_, _ int) Batch { return nil }
