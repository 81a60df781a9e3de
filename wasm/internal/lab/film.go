package lab

// This file plays the film of a finished search, and single members of its crowds.

import (
	"fmt"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/wasm/call"
)

// reelLength is how many evenly spaced stills a film shows, besides its first solution.
const reelLength = 7

// HasFilm reports whether there is a finished search with a film to play.
func (l *Lab) HasFilm() bool { return l.search != nil && !l.Busy() && len(l.search.Film) > 1 }

// PlaysFilm reports whether that film is playing.
func (p *Player) PlaysFilm() bool { return len(p.reel) > 0 }

// ToggleFilm plays the film from its start, or stops it where it is.
func (l *Lab) ToggleFilm() {
	switch {
	case l.PlaysFilm():
		l.reel = nil
	case l.HasFilm():
		l.ShowEveryCase()
		l.showReel(l.search.reel(reelLength))
	}
}

// reel returns the champions of some evenly spaced stills and of the first solution, by their places.
func (s *Search) reel(length int) []int {
	var places []int
	for _, still := range s.Film {
		last := -1
		for place, champion := range s.Champions {
			if champion.Still == still && champion.LeadsStill() {
				last = place
			}
		}
		places = append(places, last)
	}
	var reel []int
	for i := range length {
		reel = append(reel, places[i*(len(places)-1)/(length-1)])
	}
	if solved := slices.IndexFunc(s.Film, func(still *engine.Still) bool { return still.Solved }); solved >= 0 {
		reel = append(reel, places[solved])
	}
	slices.Sort(reel)
	return slices.Compact(reel)
}

// showReel shows the first champion of a reel. The last one ends the film, and plays as usual.
func (l *Lab) showReel(reel []int) {
	l.ShowChampion(reel[0])
	if len(reel) > 1 {
		l.reel = reel
		l.hurried = true
	}
}

// windFilm moves on to the next still if that is due, and reports whether it was.
func (l *Lab) windFilm() bool {
	if l.played < call.Linger.Seconds() {
		return false
	}
	l.showReel(l.reel[1:])
	return true
}

// ShowMember plays one member of a still's crowd, in front of the others.
func (l *Lab) ShowMember(still *engine.Still, index int) {
	crowd := &still.Crowd
	if l.search == nil || !slices.Contains(l.search.Film, still) || index < 0 || index >= len(crowd.Members) {
		return
	}
	member := NewModel(l.search.Subject.Spec, crowd.Model(index), Relative)
	member.Name = fmt.Sprintf("%s %s of %s after %s", strings.ToUpper(crowd.Noun[:1])+crowd.Noun[1:],
		display.Count(crowd.Members[index].Rank), display.Count(crowd.Size), display.Count(still.Evaluations))
	member.At = still.Evaluations
	member.Still = still
	member.Member = &crowd.Members[index]
	l.showAgain(member)
}
