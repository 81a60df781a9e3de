package recording

// This file decides how fast and how long each scene plays. Times are in seconds.

import (
	"engram/wasm/call"
	"engram/wasm/playback"
)

const (
	longestReplay = 10.0 // with its rest
	restAtEnd     = 1.0  // so that the ending is seen before the GIF starts again
)

// A clip is a scene that plays from its start.
type clip struct {
	*scene
	speed        float64 // in steps a second
	moves, rests float64 // how long it plays, and then stands still
}

// newClip returns a clip that plays until its replay ends, or for the longest time given.
func newClip(s *scene, speed, longest float64) clip {
	return clip{scene: s, speed: speed, moves: min(float64(s.replay.Length()-1)/speed, longest)}
}

// replayClip plays a scene at a multiple of its normal speed. One that leads up to an ending
// goes faster if that would not be seen. Any other keeps its speed, and is cut short.
func replayClip(s *scene, multiple float64) clip {
	const room = longestReplay - restAtEnd
	speed := multiple * s.replay.Speed()
	speed = max(speed, float64(endingFrame(s.replay))/room)
	c := newClip(s, speed, longestReplay)
	c.rests = min(restAtEnd, longestReplay-c.moves)
	return c
}

// endingFrame returns the frame of a replay's ending. It is 0 for an episode that only runs out of time.
func endingFrame(replay *playback.Replay) int {
	last := replay.Frames - 1
	switch {
	case replay.Maze != nil:
		return replay.Length() - 1
	case replay.Cart != nil && !replay.Success, replay.Simulation != nil && last < replay.Simulation.Steps:
		return last
	default:
		return 0
	}
}

// filmClips gives each highlight the time that it has on the page. A mouse that wanders for long
// would be a blur, so its clip is cut short. The last champion has longer to reach its end.
func filmClips(scenes []*scene) (clips []clip) {
	const longestLastLap = 4.0
	rest := call.Linger.Seconds() - playback.HurriedLap
	for i, s := range scenes {
		speed := s.replay.SpeedFor(playback.HurriedLap)
		lap := playback.HurriedLap
		if i == len(scenes)-1 {
			lap = min(max(lap, championsSteps(s.replay)/speed), longestLastLap)
			rest += restAtEnd
		}
		c := newClip(s, speed, lap)
		c.rests = lap - c.moves + rest
		clips = append(clips, c)
	}
	return clips
}

// championsSteps returns the length of the model's own longest case.
func championsSteps(replay *playback.Replay) float64 {
	frames := replay.Frames
	for _, pane := range replay.Panes {
		frames = max(frames, len(pane.Maze.Frames))
	}
	return float64(frames - 1)
}
