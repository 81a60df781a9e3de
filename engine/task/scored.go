package task

// A Scored task can give a score to any [Network]. That is all that an
// evolutionary search needs.
type Scored interface {
	Task
	// Ports describes the inputs and outputs that a network must have.
	Ports() Ports
	// Score runs the training cases. It overwrites dst, and reuses its slices. The
	// same network always gets the same score.
	Score(network Network, dst *Score)
	// Cost returns the evaluations that one call of Score spends from a run's budget.
	Cost() int
}

// Ports describes how a network is connected to a task.
type Ports struct {
	Inputs, Outputs []string // their names, in order
	// ActionScale, if not 0, says that each output is an action: this number times
	// the output's tanh. Otherwise each output is a decision, given by [Answer].
	ActionScale float32
	// Manual tells the reader of an exported program what to feed it, and how to
	// read what it prints. Its lines are at most 80 characters long.
	Manual string
}

// Shape returns the numbers of inputs and outputs.
func (p Ports) Shape() (inputs, outputs int) { return len(p.Inputs), len(p.Outputs) }

// Score is how a network did on a task's training cases.
type Score struct {
	Fitness float64 // the task's own measure; [Info.Higher] says which way is better
	Solved  bool
	Perfect bool // no better training score is possible
	Steps   int  // the network steps that were computed
	// Parts are the penalties of the separate cases, so lower is better. Lexicase
	// selection compares networks by them.
	Parts []float32
	// Behaviour is a hash that is equal for networks that act alike.
	Behaviour uint64
}

// A PartNamer is a [Scored] task that can tell a reader what each of [Score.Parts] is about.
type PartNamer interface {
	Scored
	PartNames() []string
}

// A Screener is a [Scored] task that also has a cheaper score, meant for a search.
type Screener interface {
	Scored
	// Screen is like Score, but it may guess the rest of a case that has gone
	// badly wrong. Whenever dst.Solved is set, nothing was guessed.
	//
	// drift is the largest relative change that the network's memory was still
	// making at the end of a long stretch of equal inputs, from 0 to 1. A number
	// that has all but faded to 0 hardly counts. A memory that has settled
	// will outlast a longer stretch. It is 0 on a task that does not ask for that.
	Screen(network Network, dst *Score) (drift float32)
}
