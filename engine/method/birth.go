package method

// Birth tells how a genetic search made one child, and what became of it.
type Birth struct {
	Choice    Choice   `json:"choice"`
	Parent    Member   `json:"parent"`
	Mate      *Member  `json:"mate,omitempty"` // the second parent of a crossover
	Operators []string `json:"operators"`      // in the order in which they were applied
	Child     Member   `json:"child"`
	Steps     int      `json:"steps,omitempty"` // the network steps that the child's score took

	Fate Fate `json:"fate"`
	// Rivals are the members that the child's fate turned on: those drawn for removal, or
	// the one that behaves as it does.
	Rivals []Member `json:"rivals,omitempty"`
	// Leaver is the member whose place the child took, if it took one.
	Leaver *Member `json:"leaver,omitempty"`

	// Island numbers, from 1, the copy of the population in which the child is born. Batch is
	// how many are born there before the survivors go home. A search with no islands has neither.
	Island int `json:"island,omitempty"`
	Batch  int `json:"batch,omitempty"`
	// Scoring is as in [Population].
	Scoring string `json:"scoring,omitempty"`

	// These two marshal as [Candidate.Model] does.
	ParentModel any `json:"-"`
	ChildModel  any `json:"-"`
}

// Member is a genome as selection sees it.
type Member struct {
	// Number is the evaluation in which it was scored, which no other genome shares.
	Number  int     `json:"number"`
	Fitness float64 `json:"fitness"`
	Genes   int     `json:"genes"`
	// Cost is what a tournament compares, and lower is better. It is the fitness, negated
	// if higher is better there, plus the search's charges, such as that for each gene.
	Cost float64 `json:"cost"`
}

// Choice tells how a parent was picked: by a tournament, or else by lexicase selection.
type Choice struct {
	// Drawn are the members of a tournament. The one that costs least wins.
	Drawn []Member `json:"drawn,omitempty"`
	// Pool is the number of members that lexicase selection began with. They go through
	// the Rounds, and the parent is any one of those that are left.
	Pool   int     `json:"pool,omitempty"`
	Rounds []Round `json:"rounds,omitempty"`
	// Finalists, if it is above 1, is how many members were picked in this way. The parent
	// is the one whose behaviour had had the fewest children, and Elders counts those.
	Finalists int `json:"finalists,omitempty"`
	Elders    int `json:"elders,omitempty"`
}

// Round is one step of lexicase selection, which keeps the members that did best in one case.
type Round struct {
	Case    string  `json:"case"`
	Penalty float64 `json:"penalty"` // the least that any of them had in it
	Left    int     `json:"left"`    // how many had it
}

// Fate is what becomes of a child.
type Fate string

// The fates. A twin is a member that behaves just as the child does.
const (
	TakesFreePlace Fate = "free-place"
	ReplacesLoser  Fate = "replaces-loser" // the worst of some random members leaves
	ReplacesTwin   Fate = "replaces-twin"  // the child costs no more than its twin
	LosesToTwin    Fate = "loses-to-twin"  // the child costs more, and is turned away
	BornTooLate    Fate = "too-late"       // its population has made way for a new one
)

// An Ancestor is one genome in a line of descent. A search links each to its parent, so
// that the garbage collector drops the lines that die out.
type Ancestor struct {
	Evaluation int       // the one in which it was scored
	Operators  []string  // those that made it from its parent; a founder has none
	Model      any       // it marshals as [Candidate.Model] does
	Parent     *Ancestor // nil for a founder; a crossover follows its first parent

	// Only the line of a run's best model needs the rest, by the time that Search returns.

	Fitness float64 // the task's own score
	Solved  bool
	// Behaviour is equal for ancestors that act alike.
	Behaviour uint64
	// Remembers says that it puts a memory to use; see [task.Remembers].
	Remembers bool
}

// Simplify is the operator of an [Ancestor] that is its parent less some needless genes.
const Simplify = "simplify"
