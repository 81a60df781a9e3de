package lab

import (
	"slices"

	"engram/engine"
)

// mostChampions bounds those that a long search keeps.
const mostChampions = 300

// Sample describes the population after a number of evaluations.
type Sample struct {
	Evaluations int
	Median      float64
	Behaviours  int
}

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
	search.Progress = progress
	search.addSample(progress)
	l.events.Progress(progress)

	if search.addChampion(progress) {
		if len(search.Champions) == 1 {
			search.previous = nil
			l.showFromStart(search.Champions[0].as(Live))
		}
		if !l.Playing {
			l.followSearch()
		}
	}
	if search.stepping {
		l.Pause()
	}
}

// addSample keeps samples that are evenly spaced on the curve's logarithmic axis.
func (s *Search) addSample(progress engine.Progress) {
	snapshot := progress.Snapshot
	if snapshot.Behaviours == 0 && snapshot.Median == 0 {
		return
	}
	if n := len(s.Samples); n == 0 || progress.Evaluations*100 > s.Samples[n-1].Evaluations*105 {
		s.Samples = append(s.Samples, Sample{progress.Evaluations, snapshot.Median, snapshot.Behaviours})
	}
}

// addChampion keeps the report's model if it is a gain, and reports whether it is.
func (s *Search) addChampion(progress engine.Progress) bool {
	n := len(s.Champions)
	if progress.Model == nil || n > 0 && progress.Fitness == s.Champions[n-1].Result.Fitness {
		return false
	}
	if n == mostChampions {
		s.Champions = slices.Delete(s.Champions, n/2, n/2+1)
	}
	champion := NewModel(s.Subject.Spec, progress.Model, Earlier)
	champion.Result.Fitness = progress.Fitness
	champion.At = progress.Evaluations
	s.Champions = append(s.Champions, champion)
	return true
}

// showFromStart plays a model from the first case, or in a scene that the visitor made.
func (l *Lab) showFromStart(model *Model) {
	l.setModel(model)
	if !IsOwn(l.scene) {
		l.Stage(engine.Scene{})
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
	l.ShowChampion(latest)
	return true
}

// ChampionIndex returns the place of the lab's model among the search's champions, or −1.
func (l *Lab) ChampionIndex() int {
	switch {
	case l.search == nil || l.model == nil:
		return -1
	case l.model == l.search.Outcome:
		return len(l.search.Champions) - 1
	default:
		return slices.IndexFunc(l.search.Champions, func(champion *Model) bool {
			return champion.At == l.model.At && slices.Equal(champion.Result.Model, l.model.Result.Model)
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
	l.setModel(model)
	if l.scene.Sequence == "" { // A typed sequence stays at its end, where its answer shows.
		l.restart()
	}
}

// Record returns the finished search that there is to show: the lab's own, or else the
// one that made the model on show. It is nil while a search is under way.
func (l *Lab) Record() *engine.Result {
	switch {
	case l.search != nil && l.search.Outcome != nil:
		return l.search.Outcome.Run()
	case l.search != nil || l.shown == nil:
		return nil
	default:
		return l.shown.Source.Run()
	}
}
