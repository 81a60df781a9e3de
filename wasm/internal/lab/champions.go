package lab

import (
	"slices"

	"engram/engine"
	"engram/engine/display"
	"engram/wasm/call"
)

// as returns the model with another origin.
func (m *Model) as(origin Origin) *Model {
	relabelled := *m
	relabelled.Origin = origin
	return &relabelled
}

// Retired returns the model as it is called away from its search. The model may be nil.
func (m *Model) Retired() *Model {
	if m == nil || m.Origin != Live {
		return m
	}
	return m.as(Earlier)
}

func (l *Lab) report(progress engine.Progress) {
	search := l.search
	hadChampion := len(search.Champions) > 0
	hasNewChampion := search.record(progress)
	isHighlight := search.highlights.Include(progress) && l.watching
	l.events.Progress(progress)

	if hasNewChampion && !hadChampion {
		search.previous = nil
		l.showFromStart(search.Champions[0].as(Live))
	}
	// A replay that plays catches up when it ends. One that stands still must not flicker.
	isOverdue := !l.Playing && progress.Seconds >= search.followedAt+call.Linger.Seconds()
	if isHighlight || isOverdue {
		// On a slow device, each replay could otherwise be out of date when it arrives, and none be shown.
		if l.InStep() {
			l.followSearch()
		}
		l.hurried = isHighlight
	}
	if progress.Birth != nil {
		l.showBirth(progress.Birth)
	}
	if search.stepping == call.Step || search.stepping == call.Birth && progress.Birth != nil {
		l.Pause()
	}
}

// showBirth plays a child together with its parent.
func (l *Lab) showBirth(birth *engine.Birth) {
	child := NewModel(l.search.Subject.Spec, birth.After, Relative)
	child.Name = "Child " + display.Count(birth.Child.Number) + " and its parent"
	child.At = birth.Child.Number
	child.Parent = birth.Before
	child.Birth = birth
	l.showAgain(child)
}

// showAgain plays a model from the start of the scene.
func (l *Lab) showAgain(model *Model) {
	l.setModel(model)
	if l.scene.Sequence == "" { // A typed sequence stays at its end, where its answer shows.
		l.restart()
	}
}

// showFromStart plays a model in every case, or in a scene that the visitor made.
func (l *Lab) showFromStart(model *Model) {
	l.setModel(model)
	if !IsOwn(l.scene) {
		l.ShowEveryCase()
		l.touring = true
	}
}

// followSearch moves on to a newer champion, unless the visitor is looking at something
// else. It reports whether it did.
func (l *Lab) followSearch() bool {
	if !l.Busy() || l.model == nil || l.model.Origin != Live {
		return false
	}
	latest := len(l.search.Champions) - 1
	if l.ChampionIndex() == latest {
		return false
	}
	l.search.followedAt = l.search.Progress.Seconds
	l.ShowChampion(latest)
	return true
}

// ChampionIndex returns the place of the lab's model among the search's champions, or −1.
func (l *Lab) ChampionIndex() int {
	switch {
	case l.search == nil || l.model == nil || l.model.Origin == Relative:
		return -1
	case l.model == l.search.Outcome:
		return len(l.search.Champions) - 1
	default:
		return slices.IndexFunc(l.search.Champions, func(champion *Model) bool {
			isSameMoment := champion.At == l.model.At && champion.Name == l.model.Name
			return isSameMoment && slices.Equal(champion.Result.Model, l.model.Result.Model)
		})
	}
}

// ShowChampion plays one of the champions. The last leads back to the search or its outcome.
func (l *Lab) ShowChampion(index int) {
	search := l.search
	if search == nil || index < 0 || index >= len(search.Champions) {
		return
	}
	model := search.Champions[index]
	isLatest := index == len(search.Champions)-1
	switch {
	case isLatest && search.Outcome != nil:
		model = search.Outcome
	case isLatest && l.Busy():
		model = model.as(Live)
	}
	l.showAgain(model)
}

// Record returns the finished search that there is to show: the lab's own, or else the
// one that made the model on show. It is nil while a search is under way.
func (l *Lab) Record() *engine.Result {
	switch {
	case l.search != nil && l.search.Outcome != nil:
		return l.search.Outcome.Run()
	case l.search != nil || l.shown == nil:
		return nil
	case l.shown.Source.Of != nil:
		return l.shown.Source.Of
	default:
		return l.shown.Source.Run()
	}
}
