package cart

import "testing"

// The steps are the output of CartPole::performAction in Stanley's NEAT C++
// (github.com/FernandoTorres/NEAT, commit abab42c9).
func TestUprightMatchesNEAT(t *testing.T) {
	upright := newPhysics(false, 1, [2]float64{0.1, 0.01}, [2]float64{1, 0.1})
	for _, step := range []struct {
		before state
		force  float32
		after  state
	}{{
		state{-1.08, 0.675, -0.031415927, 0.075049158, 0, 0},
		9.238795,
		state{-1.0646973, 0.85528037, -0.032709936, -0.20452429, -0.02716193, -2.7289366},
	}, {
		state{-0.006775723, 0.015663152, 0.097516402, 0.13032327, 0.14374269, 0.94481601},
		2.547221,
		state{-0.0059831198, 0.063587619, 0.099695905, 0.087750161, 0.15990003, 0.67922702},
	}, {
		state{0.0070257376, 0.11741167, -0.010725458, -0.18237066, -0.12493687, -2.4368814},
		1,
		state{0.0095721912, 0.13725359, -0.014705447, -0.21585274, -0.18075537, -3.1717121},
	}} {
		got := step.before
		upright.apply(&got, step.force)
		for i, want := range step.after {
			if !within(float64(got[i]-want), 1e-6) {
				t.Fatalf("from %v under %v N: got %v, want %v", step.before, step.force, got, step.after)
			}
		}
	}
}
