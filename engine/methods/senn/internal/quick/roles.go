package quick

import (
	"slices"

	"engram/engine/methods/senn"
)

// WithRoles returns the recipe for a search in which nodes have roles, and genes may ask for them.
func (r Recipe) WithRoles() Recipe {
	r.Mutations = append(slices.Clip(r.Mutations),
		Mutation{"ChangeNodeRole", 0.05, (*Breeder).changeNodeRole},
		Mutation{"ChangeGeneRole", 0.04, (*Breeder).changeGeneRole},
		Mutation{"AddRoleGene", 0.08, (*Breeder).addRoleGene},
	)
	r.roles = true
	return r
}

// divideLabour gives a founder's nodes roles, and lets each role show other memories. The
// search gains far less if it must find that division for itself.
func (b *Breeder) divideLabour(genome *senn.Genome) {
	b.dealRoles(genome)
	for i := range genome.Genes {
		gene := &genome.Genes[i]
		if shown := slices.Index(gene.Exponents[:], 1); gene.State == 0 && shown > 0 {
			gene.Role = roleThatShows(shown)
		}
	}
}

// roleThatShows returns the role of the nodes that pass a free state on, at first.
func roleThatShows(state int) senn.Role {
	if state%2 == 1 {
		return senn.RoleA
	}
	return senn.RoleB
}

// dealRoles gives each node of the first layer a random role. Outputs that read hidden nodes get role B.
func (b *Breeder) dealRoles(genome *senn.Genome) {
	genome.Roles = genome.Roles[:0]
	for node := range b.Shape.Nodes() {
		role := senn.RoleB
		if node < b.Shape.Hidden || b.Shape.Hidden == 0 {
			role = b.randomRole()
		}
		genome.Roles = append(genome.Roles, role)
	}
}

func (b *Breeder) randomRole() senn.Role { return senn.RoleA + senn.Role(b.IntN(2)) }

func (b *Breeder) changeNodeRole(genome *senn.Genome) {
	node := b.IntN(len(genome.Roles))
	genome.Roles[node] = genome.Roles[node].Other()
}

// changeGeneRole keeps a gene to one role, moves it to the other, or opens it to both.
func (b *Breeder) changeGeneRole(genome *senn.Genome) {
	gene := b.anyGene(genome)
	switch {
	case gene.Role == senn.AnyRole:
		gene.Role = b.randomRole()
	case b.Chance(0.5):
		gene.Role = gene.Role.Other()
	default:
		gene.Role = senn.AnyRole
	}
}

// addRoleGene adds a linear gene for one role. The other nodes go on as they did.
func (b *Breeder) addRoleGene(genome *senn.Genome) {
	gene := b.RandomAction()
	gene.Coefficient = b.step()
	gene.Role = b.randomRole()
	b.addGene(genome, gene)
}
