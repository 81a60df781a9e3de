package machine

import (
	"slices"

	"engram/engine/internal/lanes"
)

// Lanes runs a program for many episodes at once. Each register has a number for each of
// [Width] lanes, and each lane gives the bits that a [Machine] would.
type Lanes struct {
	program   *Program
	width     int
	registers []float32 // at [register·width + lane]
}

// NewLanes returns the lanes of a program.
func NewLanes(p *Program) *Lanes {
	l := &Lanes{program: p, width: Width()}
	l.registers = make([]float32, l.width*(p.firstResult()+len(p.Ops)))
	for i, x := range p.Constants {
		copy(l.row(Register(p.Inputs+i)), slices.Repeat([]float32{x}, l.width))
	}
	return l
}

func (l *Lanes) row(r Register) []float32 { return l.registers[int(r)*l.width:][:l.width] }

// Inputs returns the program's inputs, at [input·Width() + lane], to be filled in before [Lanes.Run].
func (l *Lanes) Inputs() []float32 { return l.registers[:l.program.Inputs*l.width] }

// Output returns one output of the latest run, for each lane.
func (l *Lanes) Output(index int) []float32 { return l.row(l.program.Outputs[index]) }

// CopyOutputs fills dst with the first outputs of the latest run, laid out as the inputs are.
func (l *Lanes) CopyOutputs(dst []float32) {
	for index := 0; len(dst) > 0; index++ {
		dst = dst[copy(dst, l.Output(index)):]
	}
}

// Faults returns 0 for each lane whose latest run was sound, and NaN for the others.
func (l *Lanes) Faults() []float32 { return l.row(l.program.Fault) }

// Run runs the program. key returns the key of a lane's random draws.
func (l *Lanes) Run(key func(lane int) uint64) {
	runLanes(l, key)
	lanes.Rest()
}

// computeEach does the operation at an index, one lane at a time.
func (l *Lanes) computeEach(index int, key func(lane int) uint64) {
	lanes.Rest()
	p := l.program
	op := &p.Ops[index]
	a, b, c := l.row(op.A), l.row(op.B), l.row(op.C)
	results := l.row(Register(p.firstResult() + index))
	switch {
	case op.Code == Floor: // This and the next wrap angles, and cost less than a call of compute.
		for lane, x := range a {
			results[lane] = floor(x)
		}
	case op.Code == Mod:
		for lane, x := range a {
			results[lane] = modulo(x, b[lane])
		}
	case op.Code.arity() == 0:
		for lane := range results {
			results[lane] = p.compute(op, 0, 0, 0, key(lane))
		}
	default:
		for lane := range results {
			results[lane] = p.compute(op, a[lane], b[lane], c[lane], 0)
		}
	}
}
