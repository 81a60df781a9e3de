package playback

import "engram/engine/tasks/world"

// HurriedLap is the seconds that a highlight of a film should take from its start to its end.
const HurriedLap = 1.5

// Speed returns the normal speed of the replay, in steps a second. A long one goes fastereplay.
func (r *Replay) Speed() float64 {
	const longestSeconds, forecastSeconds = 25, 8
	frames := float64(r.Length())
	switch {
	case r.Cart != nil:
		return 1 / r.Cart.Seconds
	case r.Simulation != nil:
		return simulationSpeed(r.Simulation)
	case r.Tape != nil:
		return max(4, frames/longestSeconds)
	case r.Forecast != nil:
		return max(6, frames/forecastSeconds)
	default:
		return max(6, frames/longestSeconds)
	}
}

// SpeedFor returns the speed at which the replay ends within some seconds, as far as it can
// then be followed. It is never below the normal one, and a cart keeps to real time.
func (r *Replay) SpeedFor(seconds float64) float64 {
	const fastestLegible = 40
	if r.Cart != nil || r.Forecast != nil {
		return r.Speed()
	}
	return max(r.Speed(), min(float64(r.Length())/seconds, fastestLegible))
}

// simulationSpeed keeps a world to real time, unless it has none or that would be tedious.
func simulationSpeed(simulation *world.Replay) float64 {
	const usual, longestStep, longestEpisode = 30, 0.25, 60
	speed := float64(usual)
	if simulation.Seconds > 0 && simulation.Seconds <= longestStep {
		speed = 1 / simulation.Seconds
	}
	return max(speed, float64(simulation.Steps)/longestEpisode)
}
