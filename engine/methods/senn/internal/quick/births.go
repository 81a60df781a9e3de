package quick

// This file shows the births of [Search]. An island's answer says nothing of them, so when
// someone wants to see them, the search repeats the voyage itself and takes notes.

import (
	"slices"
	"strconv"

	"engram/engine/method"
	"engram/engine/task"
)

// birthsOf returns the births of a voyage in order, or nil if nobody wants to see them.
func (s *search) birthsOf(v voyage) []*method.Birth {
	if !s.run.WantsBirths() {
		return nil
	}
	notes := &watcher{island: s.local}
	s.local.watcher = notes
	s.local.breed(v.job)
	if v.era != s.era.number {
		for _, birth := range notes.births {
			birth.Fate, birth.Rivals, birth.Leaver = method.BornTooLate, nil, nil
		}
	}
	return notes.births
}

// spendUpTo brings the run's evaluations up to some number. On the way it shows the births
// that came before that one, and it returns the rest.
func (s *search) spendUpTo(evaluations int, births []*method.Birth) []*method.Birth {
	earlier := 0
	for earlier < len(births) && births[earlier].Child.Number < evaluations {
		earlier++
	}
	s.showBirths(births[:earlier])
	s.run.Spend(evaluations-s.run.Evaluations, 0)
	return births[earlier:]
}

// showBirths shows each birth at the moment when its child was scored.
func (s *search) showBirths(births []*method.Birth) {
	for _, birth := range births {
		s.run.Spend(birth.Child.Number-s.run.Evaluations, 0)
		s.run.ShowBirth(*birth)
	}
}

// A watcher takes notes on the births of one voyage. A nil watcher takes none.
type watcher struct {
	island    *island
	births    []*method.Birth
	choice    method.Choice  // of the latest parent
	mate      *method.Member // the latest second parent of the child that is being made, or nil
	caseNames []string
}

// forgetMate is for the start of each try at a child.
func (w *watcher) forgetMate() {
	if w != nil {
		w.mate = nil
	}
}

// newChoice returns a record for selection to fill in.
func (w *watcher) newChoice() *method.Choice {
	if w == nil {
		return nil
	}
	return new(method.Choice)
}

// noteChoice records how the leading finalist was picked, and the children of its behaviour.
func (w *watcher) noteChoice(choice *method.Choice, finalists, elders int) {
	if w != nil {
		w.choice = *choice
		w.choice.Finalists = finalists
		w.choice.Elders = elders
	}
}

func (w *watcher) noteMate(mate *individual) {
	if w != nil {
		w.mate = new(mate.member())
	}
}

// beginBirth tells how a child was made, and returns the record for its fate. A founder has no birth.
func (w *watcher) beginBirth(child, parent *individual) *method.Birth {
	if w == nil || parent == nil {
		return nil
	}
	place := w.island
	birth := &method.Birth{
		Choice: w.choice, Parent: parent.member(), Mate: w.mate, Operators: place.operatorNames(place.breeder.applied),
		Steps: child.Steps, Scoring: place.scoring(),
		Island: place.orders.voyage + 1, Batch: place.orders.children,
		ParentModel: slices.Clone(parent.genome), ChildModel: slices.Clone(child.genome),
	}
	w.births = append(w.births, birth)
	return birth
}

// noteFate records what became of a child, unless birth is nil. Either member may be nil.
func noteFate(birth *method.Birth, fate method.Fate, twin, leaver *individual) {
	if birth == nil {
		return
	}
	birth.Fate = fate
	if twin != nil {
		birth.Rivals = []method.Member{twin.member()}
	}
	if leaver != nil {
		birth.Leaver = new(leaver.member())
	}
}

// member returns an individual as a watcher sees it.
func (x *individual) member() method.Member {
	return method.Member{Number: x.number, Fitness: x.Fitness, Genes: x.genes, Cost: x.cost}
}

// caseName says what one of a child's Parts is about.
func (w *watcher) caseName(part int) string {
	if w.caseNames == nil {
		if namer, ok := w.island.problem.Task.(task.PartNamer); ok {
			w.caseNames = namer.PartNames()
		}
		w.caseNames = append(w.caseNames, w.island.OwnParts...)
	}
	switch {
	case len(w.island.population.members[0].Parts) == 0:
		return "The total score"
	case part < len(w.caseNames):
		return w.caseNames[part]
	}
	return "Case " + strconv.Itoa(part+1)
}
