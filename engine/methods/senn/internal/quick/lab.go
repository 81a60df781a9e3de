package quick

// This file is a prototype: a serial search with a knob for each idea.

import (
	"errors"
	"slices"

	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/method"
)

type knobs map[string]float64

func (k knobs) f(name string, usual float64) float64 {
	if v, ok := k[name]; ok {
		return v
	}
	return usual
}

func pick(b *Breeder, shares ...float64) int {
	total := 0.0
	for _, s := range shares {
		total += s
	}
	x := b.Uniform(0, total)
	for i, s := range shares {
		if x -= s; x < 0 {
			return i
		}
	}
	return 0
}

func (b *Breeder) motif(g *senn.Genome, state int, k knobs, roles bool) {
	inflow := senn.LinearGene(state, b.step()*float32(k.f("inflow", 0.5)), 0)
	switch pick(b, k.f("mLeaky", 1), k.f("mLatch", 0), k.f("mInteg", 0), k.f("mDelay", 0), k.f("mAlt", 0), k.f("mFlag", 0)) {
	case 0:
		g.AddGene(senn.LinearGene(state, float32(b.Uniform(k.f("leakLo", 0), 1.1)), state))
		if b.Chance(k.f("cond", 0.5)) {
			inflow.AddCondition(b.threshold(0))
		}
	case 1:
		inflow.AddCondition(b.threshold(0))
	case 2:
		g.AddGene(senn.LinearGene(state, 1, state))
		if b.Chance(k.f("cond", 0.5)) {
			inflow.AddCondition(b.threshold(0))
		}
	case 3:
		inflow = senn.LinearGene(state, 1, state-1)
	case 4:
		g.AddGene(senn.LinearGene(state, -float32(b.Uniform(0.5, 1.1)), state))
		if b.Chance(k.f("cond", 0.5)) {
			inflow.AddCondition(b.threshold(0))
		}
	case 5:
		inflow.Exponents[0] = 0
		inflow.Coefficient *= 2
		inflow.AddCondition(b.threshold(0))
	}
	g.AddGene(inflow)
	show := senn.LinearGene(0, b.step()*float32(k.f("show", 0.5)), state)
	if b.Chance(k.f("unit", 0)) {
		show.Coefficient = float32(b.Sign())
	}
	if roles {
		show.Role = senn.RoleA
		if state == 2 && b.Chance(k.f("showB", 0)) {
			show.Role = senn.RoleB
		}
	}
	g.AddGene(show)
}

func (b *Breeder) centre(g *senn.Genome, activity float32) {
	_, out := b.Shape.Layers(g.Weights)
	for o := range b.Shape.Outputs {
		var sum float32
		for h := range b.Shape.Hidden {
			sum += out[h*b.Shape.Outputs+o]
		}
		shift := (1/activity - sum) / float32(b.Shape.Hidden)
		for h := range b.Shape.Hidden {
			out[h*b.Shape.Outputs+o] += shift
		}
	}
}

func labFounder(k knobs, usual func(*Breeder, *senn.Genome), roles bool) func(*Breeder, *senn.Genome) {
	return func(b *Breeder, g *senn.Genome) {
		motifs := b.Chance(k.f("pMotif", 0))
		if motifs {
			b.Initialise(g, 0, int(k.f("extra", 2)))
			keep := senn.LinearGene(0, 1, 0)
			if roles && b.Chance(k.f("pure", 0)) {
				keep.Role = senn.RoleB
			}
			g.AddGene(keep)
			for s := 1; s < g.States; s++ {
				b.motif(g, s, k, roles)
			}
		} else {
			usual(b, g)
		}
		if roles {
			b.dealRoles(g)
			for n := range g.Roles {
				if n >= b.Shape.Hidden && b.Chance(k.f("outA", 0)) {
					g.Roles[n] = senn.RoleA
				}
			}
			for i := range g.Genes {
				if gene := &g.Genes[i]; !motifs && gene.State == 0 && gene.Exponents[0] == 0 {
					gene.Role = senn.RoleA
				}
			}
		}
		in, out := b.Shape.Layers(g.Weights)
		inScale, outScale, sparse, sparseOut := float32(k.f("in", 1)), float32(k.f("out", 1)), k.f("sparse", 0), k.f("sparseOut", 0)
		for i := range in {
			in[i] *= inScale
			if sparse > 0 && b.Chance(sparse) {
				in[i] = 0
			}
		}
		for i := range out {
			out[i] *= outScale
			if sparseOut > 0 && b.Chance(sparseOut) {
				out[i] = 0
			}
		}
		if a := k.f("centre", 0); a > 0 && b.Shape.Hidden > 0 {
			b.centre(g, float32(a))
		}
	}
}

func labMutations(k knobs, base []Mutation, founder func(*Breeder, *senn.Genome), roles bool) []Mutation {
	mix := slices.Clone(base)
	var scratch senn.Genome
	copyNode := func(b *Breeder, g, from *senn.Genome, node, source int) {
		H, O := b.Shape.Hidden, b.Shape.Outputs
		in, out := b.Shape.Layers(g.Weights)
		fin, fout := b.Shape.Layers(from.Weights)
		for i := range b.Shape.Inputs {
			in[i*H+node] = fin[i*H+source]
		}
		copy(out[node*O:][:O], fout[source*O:][:O])
		if roles {
			g.Roles[node] = from.Roles[source]
		}
	}
	add := func(name string, hidden bool, apply func(*Breeder, *senn.Genome)) {
		if k[name] > 0 {
			mix = append(mix, Mutation{name, k[name], func(b *Breeder, g *senn.Genome) {
				if !hidden || b.Shape.Hidden > 0 {
					apply(b, g)
				} else {
					b.nudgeWeights(g)
				}
			}})
		}
	}
	add("NodeCross", true, func(b *Breeder, g *senn.Genome) {
		n := b.IntN(b.Shape.Hidden)
		copyNode(b, g, b.Mate(), n, n)
	})
	add("NewNode", true, func(b *Breeder, g *senn.Genome) {
		founder(b, &scratch)
		n := b.IntN(b.Shape.Hidden)
		copyNode(b, g, &scratch, n, n)
	})
	add("Line", false, func(b *Breeder, g *senn.Genome) {
		m := b.Mate()
		t := b.step() / 3
		for i := range g.Weights {
			g.Weights[i] = senn.Clamp(g.Weights[i] + t*(m.Weights[i]-g.Weights[i]))
		}
		if len(m.Genes) == len(g.Genes) {
			for i := range g.Genes {
				if a, c := &g.Genes[i], &m.Genes[i]; a.State == c.State && a.Exponents == c.Exponents {
					a.Coefficient = senn.Clamp(a.Coefficient + t*(c.Coefficient-a.Coefficient))
				}
			}
		}
	})
	add("Diff", false, func(b *Breeder, g *senn.Genome) {
		m, n := b.Mate(), b.Mate()
		t := b.step() / 3
		for i := range g.Weights {
			g.Weights[i] = senn.Clamp(g.Weights[i] + t*(m.Weights[i]-n.Weights[i]))
		}
	})
	add("ShakeOutput", true, func(b *Breeder, g *senn.Genome) {
		_, out := b.Shape.Layers(g.Weights)
		b.shake(out[b.IntN(b.Shape.Outputs):], b.Shape.Outputs, b.step()*float32(k.f("ws", 1))/2)
	})
	add("ShakeInput", true, func(b *Breeder, g *senn.Genome) {
		in, _ := b.Shape.Layers(g.Weights)
		b.shake(in[b.IntN(b.Shape.Inputs)*b.Shape.Hidden:][:b.Shape.Hidden], 1, b.step()*float32(k.f("ws", 1)))
	})
	add("Flip", false, func(b *Breeder, g *senn.Genome) { g.Weights[b.IntN(len(g.Weights))] *= -1 })
	add("Motif", false, func(b *Breeder, g *senn.Genome) {
		state := b.freeState()
		g.Genes = slices.DeleteFunc(g.Genes, func(x senn.Gene) bool {
			return int(x.State) == state || x.State == 0 && x.Exponents[state] != 0
		})
		if !slices.ContainsFunc(g.Genes, func(x senn.Gene) bool { return x.State == 0 }) {
			g.AddGene(senn.LinearGene(0, 1, 0))
		}
		b.motif(g, state, k, roles)
	})
	add("Constant", false, func(b *Breeder, g *senn.Genome) {
		gene := senn.Gene{State: uint8(b.IntN(g.States)), Coefficient: b.step()}
		if roles && b.Chance(0.5) {
			gene.Role = b.randomRole()
		}
		if b.Chance(0.5) {
			gene.AddCondition(b.threshold(b.IntN(g.States)))
		}
		b.addGene(g, gene)
	})
	add("Gated", false, func(b *Breeder, g *senn.Genome) {
		gene := b.RandomAction()
		gene.Coefficient = b.step()
		gene.AddCondition(b.threshold(b.IntN(g.States)))
		b.addGene(g, gene)
	})
	add("Small", false, func(b *Breeder, g *senn.Genome) {
		gene := b.RandomAction()
		gene.Coefficient = b.step() / 4
		b.addGene(g, gene)
	})
	for i := range mix {
		mix[i].Share *= k.f("x"+mix[i].Name, 1)
	}
	return mix
}

// Lab runs the prototype.
func Lab(p method.Problem, problem scoring.Problem, seed uint64, limit int, k knobs) map[string]any {
	name := problem.Info.Name
	var r Recipe
	pool, pop, patience, solvedPatience, roles := 0.0, 200.0, 8000.0, 40000.0, 0.0
	r.SolvedGeneCost = 0.1
	switch {
	case name == "anbncn":
		r = Recipe{Evaluator: CountingEvaluator, Founder: IntegratorFounder, Mutations: CountingMutations(k.f("wshare", 0.65)), Repair: RoundToLattice, ConditionCost: 0.3, SolvedGeneCost: 1}
		pool, pop, patience, solvedPatience = 20, 60, 10000, 20000
	case problem.Info.Family == "sequence":
		r.Evaluator, r.Founder, r.Mutations, r.Repair = StagedEvaluator, RandomFounder, Mutations(k.f("wshare", 0.2)), RoundToLattice
	default:
		r.Evaluator, r.Founder, r.Mutations = SettlingEvaluator, LeakyFounder, append(Mutations(k.f("wshare", 0.4)), RoundCoefficient)
		pool, patience = 100, 20000
		if name == "many-branch" || name == "three-branch" {
			r.Founder = RandomFounder
		}
		if name == "double-t-maze" {
			pool = 30
		}
		if name == "many-branch" || name == "three-branch" || name == "double-t-maze" {
			roles = 1
		}
	}
	hasRoles := k.f("roles", roles) > 0
	founder := labFounder(k, r.Founder, hasRoles)
	if hasRoles {
		r = r.WithRoles()
	}
	mix := labMutations(k, r.Mutations, founder, hasRoles)
	K = k
	r.Founder, r.Mutations = founder, mix
	r.Removal, r.Niches = int(k.f("removal", 3)), true
	r.LexicasePool, r.Tournament, r.Finalists = int(k.f("pool", pool)), int(k.f("tourn", 3)), int(k.f("tries", 1))
	r.GeneCost, r.SolvedGeneCost, r.FreeGenes = k.f("gene", 1), k.f("solvedGene", r.SolvedGeneCost), int(k.f("free", 0))
	r.ConditionCost = k.f("condCost", r.ConditionCost)
	r.Patience, r.SolvedPatience = int(k.f("patience", patience)), int(k.f("solvedPatience", solvedPatience))
	r.Polish = int(k.f("polish", 1e9))
	settings := Settings{Seed: seed, Population: int(k.f("pop", pop)), Batch: int(k.f("batch", 512))}
	history := [][3]float64{}
	run := &method.Run{Problem: p, Queue: &labQueue{worker: NewWorker(problem, r, settings)}, WantsBirths: func() bool { return false }}
	stopSolved := k.f("stop", 1) > 0
	updates, eras, restartedAt := 0, 1, 0
	LabHook = func(s *search) {
		if run.Best.Solved && s.best.GainedAt != updates {
			updates = s.best.GainedAt
			history = append(history, [3]float64{float64(updates), run.Best.Fitness, s.best.Flaw})
		}
		if run.RestartedAt != restartedAt {
			restartedAt = run.RestartedAt
			eras++
		}
	}
	run.Report = func(func() method.Snapshot) error {
		if stopSolved && run.Best.Solved {
			return errors.New("solved")
		}
		return nil
	}
	Search(run, problem, r, settings)
	out := map[string]any{"evals": run.Evaluations, "steps": run.Steps, "neutral": 0, "eras": eras, "history": history, "cap": limit}
	if run.SolvedAt > 0 {
		out["solvedAt"] = run.SolvedAt
	}
	if n := len(history); run.Best.Perfect && history[n-1][2] == 0 {
		out["optimalAt"] = history[n-1][0]
	}
	if k.f("test", 0) > 0 {
		a := p.Task.Assess(senn.NewNetwork(problem.Shape, run.Best.Model.(*senn.Genome)))
		out["optimal"] = a.Optimal
	}
	out["genes"] = len(run.Best.Model.(*senn.Genome).Genes)
	return out
}

var K knobs
var LabHook = func(*search) {}

type labQueue struct {
	worker method.Worker
	jobs   [][]byte
}

func (q *labQueue) Submit(job []byte) { q.jobs = append(q.jobs, job) }
func (q *labQueue) Next() ([]byte, error) {
	job := q.jobs[0]
	q.jobs = q.jobs[1:]
	return q.worker(job)
}
