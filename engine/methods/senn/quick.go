package senn

import (
	"math"
	"math/bits"
	"slices"
	"strconv"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/num"
)

// window is the number of jobs under way. Job j is bred when job j − window has
// been merged, whoever scores it and whenever, so workers never wait for the
// breeder and their number never shows.
const window = 4

// quick is the state of the quick search.
type quick struct {
	recipe
	run        *method.Run
	breeder    *breeder
	population *population
	throne     *throne
	ancestor   *Genome     // or nil
	mother     *individual // of the last child of this litter, or nil
	thresholds []float64
	gains      []method.Gain
	persists   bool // whether the budget is above its default

	bred    int // children sent to be scored
	jobSize int // in bytes, of the largest job so far
	era     era
}

// An era is the life of one population, from its birth to a restart.
type era struct {
	number   int
	born     int
	solved   bool
	least    float64 // the lowest loss
	gainedAt int     // evaluations when that last fell
}

// A litter is the children of one job.
type litter struct {
	era      int
	children []child
}

type child struct {
	*individual
	parentLoss float64
	operators  uint32 // a bit for each mutation that made it
}

func searchQuickly(run *method.Run) (method.Stop, error) {
	q, err := newQuick(run)
	if err != nil {
		return "", err
	}
	var litters [window]litter
	for i := range litters {
		q.submit(&litters[i])
	}
	snapshot := q.snapshot
	for job := 0; ; job++ {
		answer, err := run.Next()
		if err != nil {
			return "", err
		}
		l := &litters[job%window]
		q.merge(l, answer)
		if stop := q.ending(); stop != "" {
			q.trim()
			return stop, nil
		}
		q.restartIfStale()
		q.submit(l)
		if err := run.Report(snapshot); err != nil {
			return "", err
		}
	}
}

func newQuick(run *method.Run) (*quick, error) {
	q := &quick{
		recipe: recipeFor(run.Info), run: run, throne: newThrone(run), era: era{least: math.Inf(1)},
		breeder:    &breeder{Rand: num.NewRand(run.Values.Seed(), "quick search", 0), shape: ShapeOf(run.Problem)},
		population: newPopulation(run.Values.Int(populationKey)),
	}
	q.breeder.mate = func() *Genome { return &q.parent().Genome }
	q.persists = run.Remaining() > q.budget
	q.budget, q.batch = run.Remaining(), run.Values.Int(batchKey)
	total := 0.0
	for _, m := range q.mutations {
		total += m.share
		q.thresholds, q.gains = append(q.thresholds, total), append(q.gains, method.Gain{Operator: m.name})
	}
	if text := run.Values.Text(ancestorKey); text != "" {
		var err error
		if q.ancestor, err = ParseGenome([]byte(text), q.breeder.shape); err != nil {
			return nil, input.KeyErrorf(ancestorKey, "%v", err)
		}
	}
	return q, nil
}

// submit breeds a litter and sends it to be scored, as far as the budget allows.
func (q *quick) submit(l *litter) {
	l.era, l.children, q.mother = q.era.number, l.children[:0], nil
	if q.bred == q.budget {
		return
	}
	job := make([]byte, 0, q.jobSize)
	for ; len(l.children) < q.batch && q.bred < q.budget; q.bred++ {
		c := q.breed(len(l.children))
		l.children, job = append(l.children, c), c.Genome.pack(job)
	}
	q.jobSize = max(q.jobSize, len(job))
	q.run.Submit(job)
}

func (q *quick) breed(nth int) child {
	c := child{individual: q.population.blank()}
	founding := q.era.born < q.population.size || len(q.population.members) == 0
	q.era.born++
	var parent *individual
	switch {
	case !founding:
		if q.mother == nil || nth%(1+q.siblings) == 0 {
			q.mother = q.parent()
		}
		parent = q.mother
		c.copyFrom(&parent.Genome)
		c.parentLoss, c.operators = parent.Loss, q.mutate(&c.Genome)
	case q.ancestor == nil:
		c.Weights, c.Genes, c.States = c.Weights[:0], c.Genes[:0], q.breeder.shape.States
		q.birth(q.breeder, &c.Genome)
	default:
		if c.copyFrom(q.ancestor); q.era.born == 1 {
			return c
		}
		q.mutate(&c.Genome)
	}
	if q.tidy == nil {
		return c
	}
	// Tidying may undo a mutation, and a copy is not worth an evaluation.
	q.tidy(q.breeder, &c.Genome)
	for tries := 0; parent != nil && tries < 8 && c.equal(&parent.Genome); tries++ {
		c.operators = q.mutate(&c.Genome)
		q.tidy(q.breeder, &c.Genome)
	}
	return c
}

func (q *quick) parent() *individual {
	p := q.population
	switch {
	case len(p.members) == 0: // only the ancestor's first mutants look for a mate so early
		return &individual{Genome: *q.ancestor}
	case q.draw > 0:
		return p.members[p.lexicase(q.breeder.Rand, q.draw)]
	}
	return p.members[p.tournament(q.breeder.Rand, 1)]
}

// mutate applies one mutation, and each time another with probability 0.3.
func (q *quick) mutate(genome *Genome) (operators uint32) {
	for again := true; again; again = q.breeder.Chance(0.3) {
		pick, i := q.breeder.Uniform(0, q.thresholds[len(q.thresholds)-1]), 0
		for i < len(q.thresholds)-1 && pick >= q.thresholds[i] {
			i++
		}
		q.mutations[i].apply(q.breeder, genome)
		operators |= 1 << i
	}
	return operators
}

// merge takes in a litter's verdicts, in order.
func (q *quick) merge(l *litter, answer []byte) {
	for _, c := range l.children {
		answer = c.verdict.unpack(answer)
		q.run.Spend(1, c.Steps)
		q.throne.consider(&c.Genome, &c.verdict)
		for rest := c.operators; rest != 0; rest &= rest - 1 {
			gain := &q.gains[bits.TrailingZeros32(rest)]
			if gain.Tried++; c.Loss < c.parentLoss {
				gain.Improved++
			}
		}
		if l.era != q.era.number {
			q.population.discard(c.individual)
			continue
		}
		if c.Solved && !q.era.solved {
			q.era.solved = true
			for _, member := range q.population.members {
				q.price(member)
			}
		}
		// A gain too small to matter must not keep a stale population alive.
		if c.Loss < q.era.least-float64(1e-3*math.Abs(c.Loss)) {
			q.era.least, q.era.gainedAt = c.Loss, q.run.Evaluations
		}
		q.price(c.individual)
		q.population.admit(c.individual, q.breeder.Rand)
	}
}

func (q *quick) price(x *individual) {
	perGene := q.geneCost
	if q.era.solved {
		perGene = q.solvedGeneCost
	}
	x.cost = x.Loss + float64(perGene*float64(len(x.Genes)))
	if q.conditionCost != 0 {
		for i := range x.Genes {
			x.cost += float64(q.conditionCost * float64(x.Genes[i].Conditions))
		}
	}
}

// ending returns the reason to stop, if there is one.
func (q *quick) ending() method.Stop {
	best, spent := q.run.Best.Perfect, q.run.Remaining() == 0
	stalled := q.run.Best.Solved && q.run.Evaluations-q.throne.gainedAt >= q.polish
	switch {
	case best && (q.throne.flaw == 0 || stalled || spent):
		return method.StopOptimal
	case spent:
		return method.StopBudget
	case stalled && !q.persists:
		return method.StopSolved
	}
	return ""
}

// trim drops the genes and conditions that a solving champion can do without, as
// far as the budget allows. What is left is what a reader has to understand.
func (q *quick) trim() {
	champion := &q.run.Best
	if !champion.Solved {
		return
	}
	score := q.judge(q.run.Problem)
	var v verdict
	prune(champion.Model.(*Genome), func(simpler *Genome) bool {
		if q.run.Remaining() == 0 {
			return false
		}
		score(simpler, &v)
		q.run.Spend(1, v.Steps)
		if !v.Solved || v.Flaw > q.throne.flaw || !v.Perfect && (champion.Perfect || q.run.Info.Better(champion.Fitness, v.Fitness)) {
			return false
		}
		q.throne.crown(simpler, &v)
		return true
	})
}

// restartIfStale gives up a population that has stopped gaining. The champion
// stays on its throne, but does not breed.
func (q *quick) restartIfStale() {
	patience := q.patience
	if q.era.solved {
		patience = q.solvedPatience
	}
	if q.run.Evaluations-q.era.gainedAt >= max(patience, 20*q.population.size) {
		q.population.empty()
		q.era = era{number: q.era.number + 1, least: math.Inf(1), gainedAt: q.run.Evaluations}
	}
}

func (q *quick) snapshot() method.Snapshot {
	fitnesses := make([]float64, len(q.population.members))
	for i, member := range q.population.members {
		fitnesses[i] = member.Fitness
	}
	stage := "Searching"
	if q.run.Best.Solved {
		stage = "Polishing"
	}
	if q.era.number > 0 {
		stage += ", with population " + strconv.Itoa(q.era.number+1)
	}
	return method.Snapshot{Stage: stage, Median: median(fitnesses), Behaviours: len(fitnesses), Gains: slices.Clone(q.gains)}
}
