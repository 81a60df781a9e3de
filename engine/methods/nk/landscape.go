package nk

import (
	"cmp"
	"math"
	"slices"

	"engram/engine/input"
)

// The limits of a landscape.
const (
	MaxK     = 16    // each one more doubles the tables, and quadruples the time that a ring takes
	MaxScore = 1e100 // scores lie within ± this, so that no sum of them overflows
)

// Shape says which probes each output reads: output i reads probes i to i+K.
// Its methods other than Check need a shape that passes Check.
type Shape struct {
	N    int  // the number of probes
	K    int  // how many probes an output reads besides its own; less than N
	Wrap bool // the probes form a ring, so the last outputs read the first probes
}

// Check returns an [*input.Error] if no landscape can have the shape.
func (s Shape) Check() error {
	switch {
	case s.N < 1:
		return input.KeyErrorf("n", "is %d, and must be at least 1", s.N)
	case s.K < 0 || s.K > MaxK:
		return input.KeyErrorf("k", "is %d, and must be from 0 to %d", s.K, MaxK)
	case s.K >= s.N:
		return input.KeyErrorf("k", "an output would read %d probes, and n is only %d", s.K+1, s.N)
	}
	return nil
}

// Outputs returns the number of outputs, and so of tables: N on a ring, and otherwise N − K.
func (s Shape) Outputs() int {
	if s.Wrap {
		return s.N
	}
	return s.N - s.K
}

// Entries returns the length of one table, 2^(K+1).
func (s Shape) Entries() int { return 2 << s.K }

// Probe returns the j-th probe that an output reads, for j from 0 to K.
func (s Shape) Probe(output, j int) int { return (output + j) % s.N }

// Entry returns the index in an output's table that a selection picks. bits has
// a 0 or a 1 for each probe. Bit j of the index is that of the output's j-th probe.
func (s Shape) Entry(bits []int, output int) int {
	entry := 0
	for j := range s.K + 1 {
		entry |= bits[s.Probe(output, j)] << j
	}
	return entry
}

// Landscape is a table of scores for each output. A higher score is better. Make
// one with [NewLandscape]. It never changes, so it is safe for concurrent use.
type Landscape struct {
	shape  Shape
	tables [][]float64
}

// NewLandscape returns the landscape with a copy of some tables. tables[i][e] is
// the score of output i when its probes are set as the bits of e: probe i is the
// lowest bit, and probe i+K the highest. Any error is an [*input.Error].
func NewLandscape(shape Shape, tables [][]float64) (*Landscape, error) {
	if err := shape.Check(); err != nil {
		return nil, err
	}
	if len(tables) != shape.Outputs() {
		return nil, input.KeyErrorf("tables", "there are %d tables, and %d outputs", len(tables), shape.Outputs())
	}
	for i, table := range tables {
		if len(table) != shape.Entries() {
			return nil, input.KeyErrorf("tables", "table %d has %d entries, and k = %d needs %d",
				i, len(table), shape.K, shape.Entries())
		}
		for entry, score := range table {
			if math.IsNaN(score) || math.Abs(score) > MaxScore {
				return nil, input.KeyErrorf("tables", "entry %d of table %d is %g, and must be a number within ±%g",
					entry, i, score, MaxScore)
			}
		}
	}
	copied := slices.Chunk(slices.Concat(tables...), shape.Entries())
	return &Landscape{shape, slices.AppendSeq(make([][]float64, 0, len(tables)), copied)}, nil
}

// Bits is one selection of probes, the paper's x, with its score.
type Bits struct {
	Bits      []int   `json:"bits"`      // 1 for each probe that is on, else 0
	Objective float64 `json:"objective"` // Σ fᵢ(x), over all outputs
}

// Objective returns Σ fᵢ(x) for a selection, which has a 0 or a 1 for each probe.
func (l *Landscape) Objective(bits []int) (float64, error) {
	if err := l.checkBits(bits); err != nil {
		return 0, err
	}
	return l.objective(bits), nil
}

func (l *Landscape) objective(bits []int) float64 {
	sum := 0.0
	for i, table := range l.tables {
		sum += table[l.shape.Entry(bits, i)]
	}
	return sum
}

func (l *Landscape) checkBits(bits []int) error {
	if len(bits) != l.shape.N {
		return input.KeyErrorf("bits", "there are %d bits, and n is %d", len(bits), l.shape.N)
	}
	for probe, bit := range bits {
		if bit != 0 && bit != 1 {
			return input.KeyErrorf("bits", "bit %d is %d, and must be 0 or 1", probe, bit)
		}
	}
	return nil
}

// Member is one output of an ensemble.
type Member struct {
	Output int
	Entry  int     // bit j is set if the output's j-th probe is on
	Alpha  float64 // its weight; those of an ensemble add up to 1
}

// Ensemble returns the top best outputs under a selection, best first, with the
// weights αᵢ ∝ fᵢ(x) of Eq. 2. If they all score 0, they weigh the same. It is an
// error for one of them to have a negative score.
func (l *Landscape) Ensemble(bits []int, top int) ([]Member, error) {
	if err := l.checkBits(bits); err != nil {
		return nil, err
	}
	if top < 1 || top > len(l.tables) {
		return nil, input.KeyErrorf("top", "is %d, and must be from 1 to %d", top, len(l.tables))
	}

	members := make([]Member, len(l.tables))
	for i := range members {
		members[i] = Member{Output: i, Entry: l.shape.Entry(bits, i)}
	}
	score := func(m Member) float64 { return l.tables[m.Output][m.Entry] }
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(score(b), score(a)) })
	members = members[:top]
	if worst := members[top-1]; score(worst) < 0 {
		return nil, input.KeyErrorf("tables",
			"output %d scores %g, and a weight cannot be negative; add a constant to every score", worst.Output, score(worst))
	}

	total := 0.0
	for _, member := range members {
		total += score(member)
	}
	for i, member := range members {
		if total > 0 {
			members[i].Alpha = score(member) / total
		} else {
			members[i].Alpha = 1 / float64(top)
		}
	}
	return members, nil
}
