//go:build !(go1.27 && goexperiment.simd)

package controller

import "engram/engine/internal/lanes"

func (w *wiring) entryFleet(func(member int) *readout) lanes.Fleet { return nil }

func (w *wiring) ensembleFleet(*readout) func() lanes.Fleet { return func() lanes.Fleet { return nil } }
