package lab

import (
	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/playback"
)

const (
	restAtEnd     = 0.9 // seconds before the next case
	championTurn  = 1.8 // seconds that a live champion plays before a newer one may
	longestReplay = 25  // seconds, at normal speed
	toured        = 6   // the most cases that play one after another unasked
)

// Player is the one playhead that drives the world, the network and the traces.
type Player struct {
	Scene    engine.Scene
	Replay   *playback.Replay // nil until the first arrives; never changed
	Replayed *Shown           // whose replay it is: Lab.Shown, or for a moment the one before
	Position float64          // in frames
	Playing  bool
	Speed    float64 // 1 is normal
	Still    bool    // the visitor prefers reduced motion, so nothing plays unasked
	// SceneFault says why Scene cannot be played. The last replay stays.
	SceneFault string

	touring          bool
	cue              int     // the step at which the next replay opens
	played, rested   float64 // seconds
	request, mounted int     // count the replays asked for, and name the one on show
}

// Frame returns the frame that the playhead is in.
func (p *Player) Frame() int { return int(p.Position) }

// LastFrame returns the end of the playhead's range.
func (p *Player) LastFrame() int {
	if p.Replay == nil {
		return 0
	}
	return p.Replay.Frames - 1
}

// Seek pauses at a frame.
func (p *Player) Seek(frame int) {
	p.Position, p.Playing, p.touring = float64(min(max(frame, 0), p.LastFrame())), false, false
}

// Toggle plays or pauses. At the end it plays from the start.
func (p *Player) Toggle() {
	if p.Playing {
		p.Seek(p.Frame())
		return
	}
	if p.Frame() == p.LastFrame() {
		p.Position = 0
	}
	p.Playing, p.rested = p.Replay != nil, 0
}

// Stage plays the model on show in another scene, from its start.
func (l *Lab) Stage(scene engine.Scene) {
	l.Scene, l.touring = scene, false
	l.restage(false)
}

// Interfere changes the scene and leaves the playhead where it is.
func (l *Lab) Interfere(scene engine.Scene) {
	l.Scene, l.touring = scene, false
	l.restage(true)
}

func (l *Lab) restage(inPlace bool) {
	if l.Shown == nil {
		return
	}
	l.request++
	request, shown, cue := l.request, l.Shown, l.cue
	l.played, l.rested, l.cue = 0, 0, 0
	call.Replay.Ask(l.Workers, call.Staging{Subject: shown.Subject, Scene: l.Scene}, func(replay *playback.Replay, err error) {
		switch {
		case request <= l.mounted:
		case err != nil:
			l.SceneFault, l.mounted, l.Playing = err.Error(), request, false
		case inPlace && l.Replay != nil:
			l.Replay, l.Replayed, l.SceneFault, l.mounted = replay, shown, "", request
			l.Position = min(l.Position, float64(l.LastFrame()))
		default:
			l.mount(replay, cue)
			l.Replayed, l.mounted = shown, request
		}
	})
}

// mount starts a replay. One that is opened at a later step waits there.
func (l *Lab) mount(replay *playback.Replay, step int) {
	l.Replay, l.Replayed, l.SceneFault = replay, l.Shown, ""
	l.Position, l.Playing = float64(min(step, l.LastFrame())), !l.Still && step == 0
	l.played, l.rested = 0, 0
}

// Rate returns the frames a second at which the replay plays.
func (p *Player) Rate() float64 {
	rate := 6.0
	switch {
	case p.Replay.Cart != nil:
		return p.Speed / p.Replay.Cart.Seconds
	case p.Replay.Tape != nil:
		rate = 4
	case p.Replay.Forecast != nil:
		rate = max(rate, float64(p.Replay.Frames)/8)
	}
	return p.Speed * max(rate, float64(p.Replay.Frames)/longestReplay)
}

// Advance moves the playhead on by some seconds. It reports whether more
// changed than the position within a frame.
func (l *Lab) Advance(seconds float64) bool {
	if !l.Playing {
		return false
	}
	frame, last := l.Frame(), float64(l.LastFrame())
	l.Position = min(last, l.Position+seconds*l.Rate())
	if l.mounted < l.request {
		return l.Frame() != frame
	}
	l.played += seconds
	if l.Position == last {
		l.rested += seconds
	}
	ended := l.rested >= restAtEnd
	if (ended || l.played >= championTurn) && l.follow() {
		return true
	}
	if ended {
		l.playOn()
	}
	return ended || l.Frame() != frame
}

// playOn decides what follows the end of a replay. Only a running search plays
// for ever, so that a page left alone comes to rest.
func (l *Lab) playOn() {
	cases := min(max(l.Replay.Training, 1), toured)
	switch {
	case l.State == Running && l.Shown.Origin == Live && l.Scene.Case < cases:
		l.Scene.Case = (l.Scene.Case + 1) % cases
		l.restage(false)
	case l.touring && l.Shown.Origin != Live && l.Scene.Case+1 < cases:
		l.Scene.Case++
		l.restage(false)
	default:
		l.Playing = false
	}
}

// Cue opens the model on show at a link's scene and step, if it names any.
func (l *Lab) Cue(scene engine.Scene, step int) {
	if l.Shown != nil && (step != 0 || !IsPlain(scene)) {
		l.cue = step
		l.Stage(scene)
	}
}

// IsPlain reports whether a scene is the first case, left alone.
func IsPlain(scene engine.Scene) bool { return scene.Case == 0 && !IsOwn(scene) }

// IsOwn reports whether a scene has anything of the visitor's making.
func IsOwn(scene engine.Scene) bool {
	return scene.Sequence != "" || scene.Start != nil || scene.Pushes != nil || scene.Hand != nil
}
