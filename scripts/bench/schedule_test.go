package main

import "testing"

func TestAScheduleFollowsTheCriticalPath(t *testing.T) {
	// The owner asks for three jobs of 100 ms, and for a fourth of 50 ms once it has two answers.
	s := schedule{
		Owner: timeline{Clock: 50, Notes: []note{
			{10, true}, {10, true}, {10, true}, {10, false}, {10, false}, {30, true}, {30, false}, {30, false},
		}},
		Assistant: timeline{Clock: 350, Notes: []note{
			{0, false}, {100, true}, {100, false}, {200, true}, {200, false}, {300, true}, {300, false}, {350, true},
		}},
	}
	if share := s.serialShare(); share != 0.125 {
		t.Errorf("the serial share is %v", share)
	}
	for workers, want := range map[int]float64{1: 0.38, 2: 0.23, 3: 0.2, 16: 0.2} {
		s.workers = workers
		if got := s.predictedSeconds(); got != want {
			t.Errorf("%d workers take %v s, and should take %v", workers, got, want)
		}
	}
}
