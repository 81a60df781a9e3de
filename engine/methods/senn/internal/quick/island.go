package quick

import (
	"math"

	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/num"
)

// islandRoom is the most members that an island holds. A larger population sends a sample,
// so that a job costs the same however large it is.
const islandRoom = 256

// An island is where a copy of the population breeds, one child at a time. Each child
// is scored and offered a place before the next is bred.
type island struct {
	Recipe
	Settings
	problem  scoring.Problem
	evaluate scoring.Evaluator
	breeder  *Breeder

	// These belong to the voyage that is under way.
	orders     orders
	population *population
	parents    []uint64 // the behaviour of each child's parent
	gains      []method.Gain
	champion   scoring.Standing // of its best child
	leastLoss  float64          // of any child
	watcher    *watcher         // nil unless someone wants to see its births

	// The rest is storage that is used again, so that breeding allocates nothing.
	parent, mate, child senn.Genome
	answerSize          int // that of the largest answer so far
}

// NewWorker returns the worker of a [Search]. Each job is a voyage to an island.
func NewWorker(problem scoring.Problem, recipe Recipe, settings Settings) method.Worker {
	place := newIsland(problem, recipe, settings)
	return func(job []byte) ([]byte, error) { return place.breed(job), nil }
}

func newIsland(problem scoring.Problem, recipe Recipe, settings Settings) *island {
	i := &island{
		Recipe:     recipe,
		Settings:   settings,
		problem:    problem,
		evaluate:   recipe.NewEvaluator(problem),
		population: newPopulation(min(settings.Population, islandRoom), recipe),
		gains:      make([]method.Gain, len(recipe.Mutations)),
	}
	i.breeder = &Breeder{Breeder: senn.Breeder{
		Rand:  num.NewRand(settings.Seed, "quick roles", 0),
		Shape: problem.Shape,
		Mate:  i.selectMate,
	}}
	if recipe.roles && i.Ancestor != nil && len(i.Ancestor.Roles) == 0 {
		i.Ancestor = i.Ancestor.Clone()
		i.breeder.dealRoles(i.Ancestor) // No gene asks for one yet, so it behaves as it did.
	}
	return i
}

// breed does the job of one voyage. Its answer has, in this order: the children that are
// worth reporting, the steps taken, the gains of each mutation, the children that are still
// alive, and the behaviours of the parents. Nothing else needs to go home.
func (i *island) breed(job packet.Packet) []byte {
	i.land(job)
	answer := make(packet.Packet, 0, i.answerSize)
	steps := 0
	for born := range i.orders.children {
		child := i.population.newIndividual()
		child.number = i.orders.spent + (born+1)*i.problem.Task.Cost()
		parent := i.conceive(born)
		i.evaluate(&i.child, &child.Evaluation)
		child.setGenome(&i.child)
		steps += child.Steps
		i.countGains(parent, child)
		if i.setsRecord(child) || i.orders.reportsEvery {
			answer.PutBool(true)
			packArrival(&answer, child, parent, i.breeder.applied)
		}
		i.population.admit(child, i.breeder.Rand, i.watcher.beginBirth(child, parent))
	}
	answer.PutBool(false)

	answer.PutUint64(uint64(steps))
	for _, gain := range i.gains {
		answer.PutInt(gain.Tried)
		answer.PutInt(gain.Improved)
	}
	for _, member := range i.population.members {
		if member.number > i.orders.spent {
			answer.PutBool(true)
			member.pack(&answer)
		}
	}
	answer.PutBool(false)
	packParents(&answer, i.parents)
	i.answerSize = max(i.answerSize, len(answer))
	return answer
}

// land forgets the last voyage, and unpacks the job of a new one.
func (i *island) land(job packet.Packet) {
	i.population.empty()
	i.orders = unpackJob(job, i.population)
	i.breeder.Rand = num.NewRand(i.Seed, "quick search", i.orders.voyage)
	i.parents = i.parents[:0]
	clear(i.gains)
	i.champion = scoring.Standing{}
	i.leastLoss = math.Inf(1)
}

// conceive makes the genome of a voyage's next child, and returns its parent. A founder has none.
func (i *island) conceive(born int) (parent *individual) {
	i.breeder.applied = i.breeder.applied[:0]
	if born < i.orders.founders {
		i.makeFounder(born == 0 && i.orders.beginsEra)
		return nil
	}
	parent = i.selectParent()
	i.population.children[parent.Behaviour]++
	i.parents = append(i.parents, parent.Behaviour)
	i.makeMutant(parent)
	return parent
}

// firstFounder returns the genome with which a search begins.
func (i *island) firstFounder() *senn.Genome {
	i.makeFounder(true)
	return &i.child
}

// makeFounder makes a member of an era's first population.
func (i *island) makeFounder(isFirst bool) {
	if i.Ancestor == nil {
		i.breeder.found(&i.child, &i.Recipe)
	} else {
		i.child.CopyFrom(i.Ancestor)
		if isFirst { // The ancestor itself is scored first.
			return
		}
		i.breeder.mutate(&i.child, i.Mutations)
	}
	if i.Repair != nil {
		i.Repair(i.breeder, &i.child)
	}
}

func (i *island) makeMutant(parent *individual) {
	const mostTries = 9
	i.parent.Unpack(parent.genome)
	mayGrow := !i.Shrinks || !parent.Perfect
	for range mostTries {
		i.watcher.forgetMate()
		i.child.CopyFrom(&i.parent)
		i.breeder.mutate(&i.child, i.Mutations)
		if i.Repair != nil {
			i.Repair(i.breeder, &i.child)
		}
		// A mutation may miss, or a repair undo it, and a copy is not worth an evaluation.
		isCopy := i.child.Equal(&i.parent)
		if !isCopy && (mayGrow || genesAndConditions(&i.child) <= parent.genes+parent.conditions) {
			return
		}
	}
}

// selectParent picks some finalists, and returns the one whose behaviour has had the fewest
// children. So a new idea gets its turn, and a dead end is not tried for ever.
func (i *island) selectParent() *individual {
	var parent *individual
	fewest := math.MaxInt
	for range i.Finalists {
		choice := i.watcher.newChoice()
		finalist := i.selectFinalist(choice)
		if children := i.population.children[finalist.Behaviour]; children < fewest {
			parent, fewest = finalist, children
			i.watcher.noteChoice(choice, i.Finalists, children)
		}
	}
	return parent
}

// selectFinalist tells how it picked in record, unless that is nil.
func (i *island) selectFinalist(record *method.Choice) *individual {
	if i.LexicasePool > 0 {
		return i.population.lexicase(i.breeder.Rand, i.LexicasePool, record, i.watcher.caseName)
	}
	return i.population.tournament(i.breeder.Rand, i.Tournament, record)
}

func (i *island) selectMate() *senn.Genome {
	if len(i.population.members) == 0 {
		return i.Ancestor // Only the ancestor's first mutants look for a mate so early.
	}
	mate := i.selectFinalist(nil)
	i.watcher.noteMate(mate)
	i.mate.Unpack(mate.genome)
	return &i.mate
}

// countGains credits each mutation that made a child, once.
func (i *island) countGains(parent, child *individual) {
	if parent == nil {
		return
	}
	var counted uint32
	for _, mutation := range i.breeder.applied {
		if counted>>mutation&1 == 1 {
			continue
		}
		counted |= 1 << mutation
		i.gains[mutation].Tried++
		if child.Loss < parent.Loss {
			i.gains[mutation].Improved++
		}
	}
}

// setsRecord reports whether a child is the best of its voyage so far, by its loss or as a
// result. Only such a child can be news to the run, and it may not live to go home.
func (i *island) setsRecord(child *individual) bool {
	standing := scoring.StandingOf(&child.Evaluation, child.genes)
	isFirst := math.IsInf(i.leastLoss, 1)
	isChampion := isFirst || standing.Beats(i.champion, i.problem.Info)
	if isChampion {
		i.champion = standing
	}
	hasLeastLoss := child.Loss < i.leastLoss
	i.leastLoss = min(i.leastLoss, child.Loss)
	return isChampion || hasLeastLoss
}
