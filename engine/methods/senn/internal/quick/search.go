package quick

import (
	"math"

	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/num"
)

// Islands cannot learn from each other until they come home, which costs evaluations. So a
// search begins with one, and gains more as it ages. That depends on counts alone, so the
// number of workers never shows.
const (
	mostIslands = 8
	// scoredPerChildAway is how many genomes a search must have scored for each child that
	// it has under way, before it takes on a further island or a longer batch.
	scoredPerChildAway = 32
	// A batch grows from firstBatch, for an early picture, to usualBatch, which is worth
	// its message. It grows further only once the search has all its islands.
	firstBatch, usualBatch = 32, 128
)

// search is the state of [Search]. It keeps the home population, and breeds nothing itself.
type search struct {
	Recipe
	Settings
	run       *method.Run
	problem   scoring.Problem
	scoreCost int // the evaluations that one genome spends
	random    *num.Rand

	home  *population
	era   era
	best  *scoring.BestSoFar
	gains []method.Gain // by mutation

	voyages []voyage // those under way, oldest first
	sent    int      // the voyages so far
	scored  int      // the genomes whose voyages have come home
	// promised is the evaluations that the run will have spent when every voyage is home.
	promised int
	budget   int
	jobSize  int // the bytes of the largest job so far

	givenAncestor *method.Ancestor // the lineage of the Ancestor, which its mutants descend from

	local   *island     // repeats a voyage for those who watch its births, and scores pruned genomes
	genome  senn.Genome // storage for an unpacked one
	arrival arrival     // likewise

	// These check an estimated fitness; see considerAsBest.
	exact         scoring.Evaluator
	checked       scoring.Evaluation
	leastEstimate float64
}

// An era is the life of one population, from its founding to a restart.
type era struct {
	number    int
	foundedAt int // the evaluations that had been spent by then
	born      int
	leastLoss float64
	gainedAt  int // the evaluations that had been spent when leastLoss last fell
}

func newEra(number int, run *method.Run) era {
	return era{number: number, foundedAt: run.Evaluations, leastLoss: math.Inf(1), gainedAt: run.Evaluations}
}

// A voyage is one job: a copy of the population goes to an island, and breeds a batch there.
type voyage struct {
	orders
	era int
	job []byte
	// lineages has that of each traveller by its number, if the run keeps them.
	lineages map[int]*method.Ancestor
}

// Search evolves a network for any task. Its jobs are for the worker that [NewWorker]
// returns. It may take over a run that another search has begun.
func Search(run *method.Run, problem scoring.Problem, recipe Recipe, settings Settings) (method.Stop, error) {
	s := newSearch(run, problem, recipe, settings)
	if run.Remaining() < s.scoreCost {
		return scoring.SetUnscored(run, s.local.firstFounder()), nil
	}

	snapshot := s.snapshot // Binding the method once spares an allocation for each job.
	s.sendVoyages()
	for {
		answer, err := run.Next()
		if err != nil {
			return "", err
		}
		oldest := s.voyages[0]
		s.voyages = s.voyages[1:]
		s.welcome(oldest, answer)
		if stop, done := s.reasonToStop(); done {
			s.pruneBest()
			return stop, nil
		}
		s.restartIfStale()
		s.sendVoyages()
		if err := run.Report(snapshot); err != nil {
			return "", err
		}
	}
}

func newSearch(run *method.Run, problem scoring.Problem, recipe Recipe, settings Settings) *search {
	s := &search{
		Recipe:        recipe,
		Settings:      settings,
		run:           run,
		problem:       problem,
		scoreCost:     problem.Task.Cost(),
		random:        num.NewRand(settings.Seed, "quick home", 0),
		home:          newPopulation(settings.Population, recipe),
		era:           newEra(0, run),
		best:          scoring.NewBestSoFar(run, recipe.LeastGain),
		promised:      run.Evaluations,
		budget:        run.Evaluations + run.Remaining(),
		local:         newIsland(problem, recipe, settings),
		exact:         scoring.Exact(problem),
		leastEstimate: math.Inf(1),
	}
	for _, mutation := range recipe.Mutations {
		s.gains = append(s.gains, method.Gain{Operator: mutation.Name})
	}
	return s
}

// sendVoyages keeps as many islands busy as the age of the search and its budget allow.
func (s *search) sendVoyages() {
	away := s.scored / scoredPerChildAway
	batch := min(max(firstBatch, s.scored/4), max(usualBatch, away/mostIslands), s.Batch)
	islands := min(max(1, away/batch), mostIslands)
	for len(s.voyages) < islands {
		affordable := (s.budget - s.promised) / s.scoreCost
		if affordable == 0 {
			return
		}
		s.send(min(batch, affordable))
	}
}

// send submits a voyage that will give some number of children.
func (s *search) send(children int) {
	v := voyage{era: s.era.number, orders: orders{
		voyage:       s.sent,
		spent:        s.promised,
		children:     children,
		founders:     s.Population - s.era.born,
		beginsEra:    s.era.born == 0,
		solved:       s.home.solved,
		reportsEvery: s.run.KeepsLineage,
	}}
	travellers := s.home.sample(s.random, islandRoom)
	if len(travellers) == 0 {
		v.founders = s.Population // Those of earlier voyages have not come home yet.
	}
	if s.run.KeepsLineage {
		v.lineages = lineagesOf(travellers)
	}
	v.job = packJob(make(packet.Packet, 0, s.jobSize), v.orders, travellers, s.home.children)
	s.jobSize = max(s.jobSize, len(v.job))

	s.sent++
	s.promised += children * s.scoreCost
	s.era.born += children
	s.voyages = append(s.voyages, v)
	s.run.Submit(v.job)
}

// welcome takes in the answer to a voyage, whose parts [island.breed] lists.
func (s *search) welcome(v voyage, answer packet.Packet) {
	births := s.birthsOf(v)
	inTime := v.era == s.era.number // It may have left before a restart.
	for answer.Bool() {
		reported := &s.arrival
		reported.unpack(&answer)
		births = s.spendUpTo(reported.number, births)
		s.considerAsBest(&reported.individual, s.noteLineage(v, reported))
		if inTime && isGain(reported.Loss, s.era.leastLoss) {
			s.era.leastLoss = reported.Loss
			s.era.gainedAt = s.run.Evaluations
		}
	}
	s.showBirths(s.spendUpTo(v.spent+v.children*s.scoreCost, births))
	s.scored += v.children
	s.run.Spend(0, int(answer.Uint64()))
	for i := range s.gains {
		s.gains[i].Tried += answer.Int()
		s.gains[i].Improved += answer.Int()
	}
	if !inTime {
		return
	}

	for answer.Bool() {
		survivor := s.home.newIndividual()
		survivor.unpack(&answer)
		survivor.lineage = v.lineages[survivor.number]
		s.home.admit(survivor, s.random, nil)
	}
	unpackParents(&answer, s.home.children)
}

// considerAsBest offers a genome as the run's best. If its fitness may be an
// estimate, and it looks promising, it is first scored in full.
func (s *search) considerAsBest(x *individual, lineage *method.Ancestor) {
	if x.Solved || s.Evaluator == nil {
		s.genome.Unpack(x.genome)
		s.best.Consider(&s.genome, &x.Evaluation, lineage)
		return
	}
	if s.run.Best.Solved || x.Loss >= s.leastEstimate {
		return
	}
	s.leastEstimate = x.Loss
	s.genome.Unpack(x.genome)
	s.exact(&s.genome, &s.checked)
	s.run.Spend(0, s.checked.Steps) // This completes an evaluation that was already counted.
	s.checked.Flaw = x.Flaw
	s.best.Consider(&s.genome, &s.checked, lineage)
}
