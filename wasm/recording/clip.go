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

// replayClip plays a scene at a multiple of its normal speed. A maze is about its ending, so a
// long one goes faster. A long episode of control keeps its speed, and is cut short.
func replayClip(s *scene, multiple float64) clip {
	const room = longestReplay - restAtEnd
	speed := multiple * s.replay.Speed()
	steps := float64(s.replay.Length() - 1)
	if !s.replay.IsControl() {
		speed = max(speed, steps/room)
	}
	c := newClip(s, speed, longestReplay)
	c.rests = min(restAtEnd, longestReplay-c.moves)
	return c
}

// filmClips gives each highlight the time that it has on the page, and the last a longer rest.
// A mouse that wanders for long would be a blur, so its clip is cut short.
func filmClips(scenes []*scene) (clips []clip) {
	for _, s := range scenes {
		c := newClip(s, s.replay.SpeedFor(playback.HurriedLap), playback.HurriedLap)
		c.rests = call.Linger.Seconds() - c.moves
		clips = append(clips, c)
	}
	clips[len(clips)-1].rests += restAtEnd
	return clips
}
