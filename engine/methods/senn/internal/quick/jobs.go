package quick

// This file turns voyages and their answers into bytes. Each pack has its unpack beside it.

import (
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/senn/internal/floats"
)

// orders say what an island must do.
type orders struct {
	voyage       int  // its number in the run, which picks its random stream
	spent        int  // the evaluations of the run before its first child
	children     int  // how many to make
	founders     int  // how many of the first of them are founders; it may be out of range
	beginsEra    bool // its first child is that of the era
	solved       bool // the era has solved the task
	reportsEvery bool // every child is worth reporting, since the run keeps a lineage
}

// packJob appends some orders, and the members that travel with their counts of children.
func packJob(job packet.Packet, o orders, travellers []*individual, children map[uint64]int) []byte {
	job.PutInt(o.voyage)
	job.PutInt(o.spent)
	job.PutInt(o.children)
	job.PutInt(max(0, o.founders))
	job.PutBool(o.beginsEra)
	job.PutBool(o.solved)
	job.PutBool(o.reportsEvery)
	for _, traveller := range travellers {
		traveller.pack(&job)
		job.PutInt(children[traveller.Behaviour])
	}
	return job
}

// unpackJob returns the orders, and puts the travellers into an empty population.
func unpackJob(job packet.Packet, p *population) orders {
	var o orders
	o.voyage = job.Int()
	o.spent = job.Int()
	o.children = job.Int()
	o.founders = job.Int()
	o.beginsEra = job.Bool()
	o.solved = job.Bool()
	o.reportsEvery = job.Bool()
	p.solved = o.solved
	for len(job) > 0 {
		traveller := p.newIndividual()
		traveller.unpack(&job)
		p.children[traveller.Behaviour] = job.Int()
		p.admit(traveller, nil, nil) // There is room for all, so it draws no random number.
	}
	return o
}

func (x *individual) pack(p *packet.Packet) {
	p.PutInt(x.number)
	p.PutInt(x.genes)
	p.PutInt(x.conditions)
	p.PutBool(x.Solved)
	p.PutBool(x.Perfect)
	p.PutUint64(x.Behaviour)
	p.PutFloat64(x.Fitness)
	p.PutFloat64(x.Loss)
	p.PutFloat64(x.Flaw)
	*p = floats.Pack(*p, x.Parts)
	p.PutBytes(x.genome)
}

// unpack overwrites x, and reuses its storage.
func (x *individual) unpack(p *packet.Packet) {
	x.number = p.Int()
	x.genes = p.Int()
	x.conditions = p.Int()
	x.Solved = p.Bool()
	x.Perfect = p.Bool()
	x.Behaviour = p.Uint64()
	x.Fitness = p.Float64()
	x.Loss = p.Float64()
	x.Flaw = p.Float64()
	x.Parts, *p = floats.Unpack(x.Parts, *p)
	x.genome = p.Bytes(x.genome)
}

// An arrival is a child that an island reports, with where it came from.
type arrival struct {
	individual
	parent    int   // its parent's number, or 0 for a founder
	mutations []int // those that made it, as indices into the recipe's
}

func packArrival(p *packet.Packet, child, parent *individual, mutations []int) {
	child.pack(p)
	if parent == nil {
		p.PutInt(0)
	} else {
		p.PutInt(parent.number)
	}
	p.PutInt(len(mutations))
	for _, mutation := range mutations {
		p.PutInt(mutation)
	}
}

func (a *arrival) unpack(p *packet.Packet) {
	a.individual.unpack(p)
	a.parent = p.Int()
	a.mutations = a.mutations[:0]
	for range p.Int() {
		a.mutations = append(a.mutations, p.Int())
	}
}

// packParents appends the behaviour of each parent of a voyage, once for each child.
func packParents(p *packet.Packet, behaviours []uint64) {
	p.PutInt(len(behaviours))
	for _, behaviour := range behaviours {
		p.PutUint64(behaviour)
	}
}

// unpackParents adds them to some counts of children.
func unpackParents(p *packet.Packet, children map[uint64]int) {
	for range p.Int() {
		children[p.Uint64()]++
	}
}
