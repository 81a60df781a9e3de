package senn

import (
	"engram/engine/internal/lanes"
	"engram/engine/method"
	"engram/engine/task"
)

// A tapeReader reads many sequences side by side, with one genome after another.
type tapeReader interface {
	lanes.TapeReader
	Express(genome *Genome)
}

// A tapePhenotype is a phenotype that is also a [lanes.TapeReader].
type tapePhenotype struct {
	phenotype
	reader tapeReader
}

func (p tapePhenotype) Express(genome *Genome) {
	p.phenotype.Express(genome)
	p.reader.Express(genome)
}

func (p tapePhenotype) ReadTapes(tapes *task.Tapes, dst []float32) { p.reader.ReadTapes(tapes, dst) }

// phenotypeFor returns the quickest network for a problem.
func phenotypeFor(problem method.Problem) phenotype {
	shape := ShapeOf(problem)
	if problem.Info.Offers(task.Labels) {
		if reader := newTapeKernel(shape); reader != nil {
			return tapePhenotype{newPhenotype(shape), reader}
		}
	}
	return newPhenotype(shape)
}
