//go:build !(go1.27 && goexperiment.simd)

package controller

import "engram/engine/internal/lanes"

// A build without SIMD has no fleets, so tasks step one network at a time.

func laneCount() int { return 1 }

func newEntryFleet(*entryTeam) lanes.Fleet { return nil }

func newEnsembleFleet(*wiring) loadableFleet { return nil }
