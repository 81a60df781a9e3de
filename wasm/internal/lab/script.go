package lab

// This file describes what is on show to the worker that makes a picture of it.

import (
	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/playback"
)

// Script is a picture to be made, with the spec that its file is named after.
type Script struct {
	call.Script
	Spec engine.Spec
}

// StillScript describes the take at a position. There must be a replay, and memory may be nil.
func (l *Lab) StillScript(position float64, memory *playback.Gauge) Script {
	script := l.takeScript(call.StillFormat, memory)
	script.Position = position
	return script
}

// ReplayScript describes the take from its start. There must be a replay, and memory may be nil.
func (l *Lab) ReplayScript(memory *playback.Gauge) Script {
	script := l.takeScript(call.ReplayFormat, memory)
	script.Speed = l.Speed
	return script
}

func (l *Lab) takeScript(format call.Format, memory *playback.Gauge) Script {
	shot := call.Shot{Staging: l.take.staging, Label: l.take.Label(), Memory: memory}
	return newScript(format, shot.Staging.Subject.Spec, []call.Shot{shot})
}

// shortReelLength is a [reelLength] that keeps a GIF to about ten seconds.
const shortReelLength = 4

// FilmScript describes a short film of the search, in the world that was searched. [Lab.HasFilm] must hold.
func (l *Lab) FilmScript() Script {
	var shots []call.Shot
	for _, place := range l.search.reel(shortReelLength) {
		champion := l.search.Champions[place]
		staging := call.Staging{Subject: l.search.Subject, EveryCase: true}
		staging.Subject.Model = champion.Result.Model
		if !l.hidesCrowd {
			staging.Crowd = &champion.Still.Crowd
		}
		shots = append(shots, call.Shot{Staging: staging, Label: champion.Label() + " evaluations"})
	}
	return newScript(call.FilmFormat, l.search.Subject.Spec, shots)
}

func newScript(format call.Format, spec engine.Spec, shots []call.Shot) Script {
	return Script{call.Script{Format: format, Title: spec.Task().Title, Shots: shots}, spec}
}
