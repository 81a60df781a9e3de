package senn

import "slices"

// publishedOperators are the eight of §3.3.1, under the paper's names.
var publishedOperators = []mutation{
	{"ChangeWeights", 1, (*breeder).changeWeights},
	{"AddStateGene", 1, (*breeder).addStateGene},
	{"DeleteStateGene", 1, (*breeder).deleteStateGene},
	{"ChangeStateCoeffs", 1, (*breeder).changeStateCoeffs},
	{"ChangeStateExps", 1, (*breeder).changeStateExps},
	{"ChangeStateConds", 1, (*breeder).changeStateConds},
	{"AddStateConds", 1, (*breeder).addStateConds},
	{"CrossOverStateGenes", 1, (*breeder).crossOverStateGenes},
}

// initialise makes a random genome with fewest to most genes (§3.3.2).
func (b *breeder) initialise(g *Genome, fewest, most int) {
	g.Weights, g.Genes, g.States = g.Weights[:0], g.Genes[:0], b.shape.States
	for range b.shape.Weights() {
		g.Weights = append(g.Weights, float32(b.Uniform(-2, 2)))
	}
	for range fewest + b.IntN(most-fewest+1) {
		g.add(b.randomGene())
	}
}

func (b *breeder) randomGene() Gene {
	gene := linear(b.IntN(b.shape.States), float32(2*b.IntN(2)-1), b.IntN(b.shape.States))
	for b.Chance(0.3) {
		gene.require(b.randomCondition())
	}
	return gene
}

func (b *breeder) randomCondition() Condition {
	x, y := float32(b.Uniform(-1, 1)), float32(b.Uniform(-1, 1))
	return Condition{State: uint8(b.IntN(b.shape.States)), Min: min(x, y), Max: max(x, y)}
}

func (b *breeder) changeWeights(g *Genome) {
	for i, w := range g.Weights {
		switch {
		case !b.Chance(0.8):
		case b.Chance(0.2):
			g.Weights[i] = tame(w + float32(b.Uniform(-1, 1)))
		default:
			g.Weights[i] = tame(w * float32(b.Uniform(-2, 2)))
		}
	}
}

func (b *breeder) addStateGene(g *Genome) { g.add(b.randomGene()) }

func (b *breeder) deleteStateGene(g *Genome) {
	if len(g.Genes) > 0 {
		at := b.IntN(len(g.Genes))
		g.Genes = slices.Delete(g.Genes, at, at+1)
	}
}

func (b *breeder) changeStateCoeffs(g *Genome) {
	for i := range g.Genes {
		if c := &g.Genes[i].Coefficient; b.Chance(0.4) {
			*c = tame(*c + float32(b.Uniform(-4, 4)))
		}
	}
}

func (b *breeder) changeStateExps(g *Genome) {
	for i := range g.Genes {
		if !b.Chance(0.6) {
			continue
		}
		if e := &g.Genes[i].Exponents[b.IntN(g.States)]; b.Chance(0.7) {
			*e = int8(b.IntN(3) - 1)
		} else {
			*e = limitExponent(int(*e) + b.IntN(5) - 2)
		}
	}
}

func limitExponent(e int) int8 { return int8(min(max(e, -MaxExponent), MaxExponent)) }

func (b *breeder) changeStateConds(g *Genome) {
	for i := range g.Genes {
		if !b.Chance(0.7) {
			continue
		}
		for j := range g.Genes[i].Conditions {
			switch c := &g.Genes[i].When[j]; {
			case !b.Chance(0.7):
			case b.Chance(0.5):
				c.Min = max(c.Min-(c.Max-c.Min), -Open)
			default:
				c.Max = min(c.Max+(c.Max-c.Min), Open)
			}
		}
	}
}

func (b *breeder) addStateConds(g *Genome) {
	for i := range g.Genes {
		if b.Chance(0.7) {
			g.Genes[i].require(b.randomCondition())
		}
	}
}

func (b *breeder) crossOverStateGenes(g *Genome) {
	b.pool = append(append(b.pool[:0], g.Genes...), b.mate().Genes...)
	g.Genes = g.Genes[:0]
	for i := range b.pool {
		if b.Chance(0.5) {
			g.add(b.pool[i])
		}
	}
}
