package lab

import (
	"fmt"
	"hash/maphash"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/request"
	"engram/wasm/internal/settings"
	"engram/wasm/playback"
)

// mostTouredCase is how many cases play one after another unasked.
const mostTouredCase = 6

// These are in seconds. A lap is one replay, from its start to its end.
const (
	restAtEnd = 0.9 // before the next case plays
	liveLap   = 3.5 // the longest lap of a live champion that is no highlight
)

// Take is a replay, together with what it is a replay of. It never changes.
type Take struct {
	Shown  *Shown // nil while a world plays with no model
	Rival  *Shown // another method's example that plays beside it, or nil
	Scene  engine.Scene
	Replay *playback.Replay // nil if there is a fault, or nothing is on show
	Fault  string           // why the scene cannot be played, or ""

	staging call.Staging // what a worker made the replay from
}

// Player is the one playhead that drives the world, the network and the traces.
type Player struct {
	Position      float64 // in frames
	Playing       bool
	Speed         float64 // 1 is normal
	ReducedMotion bool    // nothing plays unasked
	Steering      bool    // the visitor decides the actions as the replay plays

	scene        engine.Scene // the one that is asked for
	everyCase    bool         // the other training cases play beside it, unless it is of the visitor's making
	hidesCrowd   bool
	take         Take // the last that arrived
	sceneChanged bool // take is of another scene
	restarting   bool // the next take opens at step cue, and not at the playhead
	cue          int
	// caseMayBeGone says that the world has changed, and may have fewer cases now.
	caseMayBeGone  bool
	touring        bool    // the next case follows this one
	played, rested float64 // seconds since the take began, and since it ended
	hurried        bool    // the take is a highlight of a film
	reel           []int   // the champions that a film has yet to show, the one on show first
}

// Scene returns the scene that is asked for.
func (p *Player) Scene() engine.Scene { return p.scene }

// Take returns what is in the picture. For a moment after a change, that is still what
// was on show before, so whatever describes the picture must read all it says from the take.
func (p *Player) Take() Take { return p.take }

// Replay returns that of the take, or nil.
func (p *Player) Replay() *playback.Replay { return p.take.Replay }

// Frame returns the frame of the model's own replay that the playhead is in.
func (p *Player) Frame() int { return min(p.Playhead(), p.LastFrame()) }

// LastFrame returns the end of the model's own replay.
func (p *Player) LastFrame() int {
	if p.take.Replay == nil {
		return 0
	}
	return p.take.Replay.Frames - 1
}

// Playhead returns the step that the playhead is in. It goes on past [Player.LastFrame]
// while another case or another network is still playing.
func (p *Player) Playhead() int { return int(p.Position) }

// PlayheadEnd returns the end of the playhead's range.
func (p *Player) PlayheadEnd() int {
	if p.take.Replay == nil {
		return 0
	}
	return p.take.Replay.Length() - 1
}

// Seek pauses at a step. A take that is on its way opens there too.
func (p *Player) Seek(step int) {
	p.Position = float64(min(max(step, 0), p.PlayheadEnd()))
	if p.restarting {
		p.cue = p.Playhead()
	}
	p.Playing = false
	p.touring = false
	p.hurried = false
	p.reel = nil
}

// TogglePlaying plays or pauses. At the end it plays from the start.
func (p *Player) TogglePlaying() {
	if p.Playing {
		p.Seek(p.Playhead())
		return
	}
	if p.Playhead() == p.PlayheadEnd() {
		p.Position = 0
	}
	p.Playing = p.take.Replay != nil
	p.rested = 0
}

// Stage plays the model on show in another scene, from its start.
func (p *Player) Stage(scene engine.Scene) { p.StageAt(scene, 0) }

// ShowCase plays one case alone.
func (p *Player) ShowCase(index int) { p.Stage(engine.Scene{Case: index}) }

// ShowEveryCase plays the training cases side by side, if the task's picture can show that,
// and otherwise the first.
func (p *Player) ShowEveryCase() {
	p.ShowCase(0)
	p.everyCase = true
}

// ShowsCrowd reports whether the population plays behind a model that has one.
func (p *Player) ShowsCrowd() bool { return !p.hidesCrowd }

// ShowCrowd decides that.
func (p *Player) ShowCrowd(show bool) {
	p.hidesCrowd = !show
	p.sceneChanged = true
}

// StageAt is [Player.Stage] from a step. A replay that opens after its start waits there.
func (p *Player) StageAt(scene engine.Scene, step int) {
	p.Interfere(scene)
	p.restart()
	p.cue = step
	p.Steering = false
}

// Interfere changes the scene, and leaves the playhead where it is.
func (p *Player) Interfere(scene engine.Scene) {
	p.scene = scene
	p.everyCase = false
	p.sceneChanged = true
	p.caseMayBeGone = false
	p.touring = false
}

// restart has the next take play from its start, or from a cue that has not been used yet.
func (p *Player) restart() {
	p.sceneChanged = true
	p.restarting = true
}

// InStep reports whether the take is of the model and the scene that are asked for.
func (l *Lab) InStep() bool { return l.take.Shown == l.shown && !l.sceneChanged }

// staging returns what is asked for, and a text that stands for the model's company. In a
// scene of the visitor's own making, only another method's example keeps it company.
func (l *Lab) staging() (staging call.Staging, company string) {
	staging = call.Staging{Subject: call.Subject{Spec: l.Spec()}, Scene: l.scene, OrUntrained: l.IsWorld()}
	if l.shown == nil {
		return staging, ""
	}
	staging.Subject = l.shown.Subject
	if rival := l.rivalOnStage(); rival != nil {
		staging.Rival = &rival.Subject
		company = rival.ID
	}
	if IsOwn(l.scene) {
		return staging, company
	}
	staging.EveryCase = l.everyCase
	source := l.shown.Source
	if source.Parent != nil {
		staging.Rival = &call.Subject{Spec: l.shown.Spec, Data: l.shown.Data, Model: source.Parent}
		company = fmt.Sprint(maphash.Bytes(idSeed, source.Parent))
	}
	if source.Still != nil && !l.hidesCrowd {
		staging.Crowd = &source.Still.Crowd
		company += fmt.Sprint(source.Result.Spec.Keys(), source.Still.Evaluations)
	}
	return staging, company
}

// rivalOnStage returns the other method's example, unless a parent has its place or the
// visitor plays by hand.
func (l *Lab) rivalOnStage() *Shown {
	if l.shown == nil || l.shown.Source.Parent != nil || l.scene.Hand != nil {
		return nil
	}
	return l.rival
}

func (l *Lab) updateReplay() {
	shown := l.shown
	if shown == nil && !l.IsWorld() || l.InStep() {
		return
	}
	id := settings.WorldID(l.Spec()) + l.Spec().Get("seed")
	if shown != nil {
		id = shown.ID
	}
	staging, company := l.staging()
	answer := request.Ask(l.Requests, call.Replay, staging, id, l.scene, staging.EveryCase, company)
	switch {
	case !answer.Arrived:
	case answer.Err != nil && l.caseMayBeGone && l.scene.Case > 0:
		l.scene.Case = 0
		l.updateReplay()
	case answer.Err != nil:
		l.mount(Take{Shown: shown, Scene: l.scene, Fault: answer.Err.Error()})
	default:
		l.mount(Take{Shown: shown, Rival: l.rivalOnStage(), Scene: l.scene, Replay: answer.Value, staging: staging})
	}
}

func (p *Player) mount(take Take) {
	isNew := p.restarting || p.take.Replay == nil
	p.take = take
	if isNew {
		p.Position = float64(p.cue)
		p.Playing = !p.ReducedMotion && p.cue == 0
		p.played = 0
	}
	if isNew && p.ReducedMotion && p.cue == 0 && p.everyCase {
		p.Position = float64(p.PlayheadEnd()) // A search's networks differ in where they end, not where they start.
	}
	p.Position = min(p.Position, float64(p.PlayheadEnd()))
	p.Playing = p.Playing && take.Replay != nil
	p.rested, p.cue = 0, 0
	p.sceneChanged, p.restarting, p.caseMayBeGone = false, false, false
}

// Moving reports whether [Lab.Advance] has anything to do.
func (l *Lab) Moving() bool { return l.Playing || l.PlaysFilm() }

// Advance moves the playhead on by some seconds. It reports whether more changed than
// the position within a frame.
func (l *Lab) Advance(seconds float64) bool {
	if !l.Moving() || l.take.Replay == nil {
		return false
	}
	step := l.Playhead()
	end := float64(l.PlayheadEnd())
	if l.Playing {
		l.Position = min(end, l.Position+seconds*l.Speed*l.stepsPerSecond())
	}
	if !l.InStep() {
		return l.Playhead() != step
	}
	l.played += seconds * l.Speed
	if l.PlaysFilm() {
		return l.windFilm() || l.Playhead() != step
	}
	if l.Position == end {
		l.rested += seconds
	}
	ended := l.rested >= restAtEnd
	if (ended || l.played >= liveLap+restAtEnd) && l.followSearch() {
		return true
	}
	if ended {
		l.playNextCase()
	}
	return ended || l.Playhead() != step
}

// playNextCase decides what follows the end of a replay. Only a running search plays
// for ever, so that a page left alone comes to rest.
func (l *Lab) playNextCase() {
	cases := min(max(l.take.Replay.Training, 1), mostTouredCase)
	if _, sideBySide := l.take.Replay.Tally(); sideBySide > 0 || l.take.Shown != nil && l.take.Shown.Source.Parent != nil {
		cases = 1
	}
	live := l.shown != nil && l.shown.Source.Origin == Live
	switch {
	case IsOwn(l.scene):
		l.Playing = false
	case live && !l.search.paused && l.scene.Case < cases:
		l.scene.Case = (l.scene.Case + 1) % cases
		l.restart()
	case l.touring && !live && l.scene.Case+1 < cases:
		l.scene.Case++
		l.restart()
	default:
		l.Playing = false
	}
}

// stepsPerSecond returns the speed of the take. A search's champions run faster than usual,
// so that each can finish before the next is due. A cart keeps to real time.
func (p *Player) stepsPerSecond() float64 {
	replay := p.take.Replay
	switch {
	case p.hurried:
		return replay.SpeedFor(playback.HurriedLap)
	case p.take.Shown != nil && p.take.Shown.Source.Origin == Live:
		return replay.SpeedFor(liveLap)
	default:
		return replay.Speed()
	}
}

// IsPlain reports whether a scene is the first case, left alone.
func IsPlain(scene engine.Scene) bool { return scene.Case == 0 && !IsOwn(scene) }

// IsOwn reports whether a scene has anything of the visitor's making.
func IsOwn(scene engine.Scene) bool {
	return scene.Sequence != "" || scene.Start != nil || scene.Pushes != nil || scene.Hand != nil || scene.FalseSignal
}
