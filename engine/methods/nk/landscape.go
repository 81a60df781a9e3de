// Package nk selects probes on an adjacent NK landscape, after Whitley, Tinós
// and Chicano, "Optimal Neuron Selection and Generalization: NK Ensemble Neural
// Networks" (PPSN 2018), section 3. It knows nothing of networks: a method
// fills the tables with scores, and gets back the probes to turn on and the
// outputs' weights.
package nk

import (
	"cmp"
	"slices"

	"engram/engine/method"
	"engram/engine/task"
)

// Shape says which probes each output reads: output i reads probes i to i+K.
type Shape struct {
	N    int  // probes; more than K
	K    int  // the paper's K
	Wrap bool // the probes form a ring
}

// Outputs returns the number of outputs, and so of tables.
func (s Shape) Outputs() int {
	if s.Wrap {
		return s.N
	}
	return s.N - s.K
}

// Entries returns the length of one table, 2^(K+1).
func (s Shape) Entries() int { return 2 << s.K }

// Probe returns the probe that is bit j of an output's entries.
func (s Shape) Probe(output, j int) int { return (output + j) % s.N }

// Entry returns the entry of an output's table that a selection picks.
func (s Shape) Entry(bits []int, output int) int {
	entry := 0
	for j := range s.K + 1 {
		entry |= bits[s.Probe(output, j)] << j
	}
	return entry
}

// Landscape is a table of scores for each output. Scores are finite and not
// negative, and higher is better.
type Landscape struct {
	Shape
	Tables [][]float64
}

// NewLandscape returns a landscape whose entries are all 0.
func NewLandscape(shape Shape) Landscape {
	entries := make([]float64, shape.Outputs()*shape.Entries())
	return Landscape{shape, slices.Collect(slices.Chunk(entries, shape.Entries()))}
}

// Clone returns a copy that shares nothing.
func (l Landscape) Clone() Landscape {
	return Landscape{l.Shape, slices.Collect(slices.Chunk(slices.Concat(l.Tables...), l.Entries()))}
}

// Objective returns Σ fᵢ(x).
func (l Landscape) Objective(bits []int) float64 {
	sum := 0.0
	for i, table := range l.Tables {
		sum += table[l.Entry(bits, i)]
	}
	return sum
}

// Member is one output of an ensemble.
type Member struct {
	Output int
	Entry  int     // bit j is set if the output's j-th probe is on
	Alpha  float64 // the members' weights add up to 1
}

// Ensemble returns the top best outputs under a selection, best first, with the
// weights αᵢ ∝ fᵢ(x) of Eq. 2. If they all score 0 they weigh the same.
func (l Landscape) Ensemble(bits []int, top int) []Member {
	members := make([]Member, len(l.Tables))
	for i, table := range l.Tables {
		entry := l.Entry(bits, i)
		members[i] = Member{i, entry, table[entry]}
	}
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(b.Alpha, a.Alpha) })
	members = members[:top]

	sum := 0.0
	for _, member := range members {
		sum += member.Alpha
	}
	for i := range members {
		if sum > 0 {
			members[i].Alpha /= sum
		} else {
			members[i].Alpha = 1 / float64(top)
		}
	}
	return members
}

// Draft returns the first count entries, output by output, for the page to draw.
func (l Landscape) Draft(round, count int) *method.Draft {
	tables := make(task.Floats, count)
	for at := range tables {
		tables[at] = float32(l.Tables[at/l.Entries()][at%l.Entries()])
	}
	return &method.Draft{Round: round, Tables: tables}
}
