package race

import (
	"slices"

	"engram/engine"
	"engram/engine/task"
)

// Study is a ready-made race.
type Study struct {
	Title    string
	Question string // what it is there to find out
	Link     string // its keys, as in an address
}

// Shelf is some studies under a heading.
type Shelf struct {
	Title   string
	Studies []Study
}

// These are the searches of docs/steering.md, whose runs take about a second each.
const (
	shortSearch      = "task=t-maze-signal&max-evaluations=30000&seeds=1-20"
	smallPaperSearch = shortSearch + "&preset=paper&population=500"
)

// Shelves are the ready-made races. The first is where the screen starts. The
// published figures beside them are those of each method's notes.
var Shelves = []Shelf{
	{"Rival methods, on equal budgets", []Study{
		{"Three kinds of memory",
			"States inside the nodes, loops between them, or no memory at all: which mouse remembers the signal?",
			"task=t-maze-signal&method=senn,ctrnn,feedforward&max-evaluations=30000"},
		{"Every method in the double T-maze",
			"Which methods find a mouse that explores once, and then goes back to the cheese?",
			"task=double-t-maze&method=senn,ctrnn,cma-es,cosyne,esp,neat,ce,feedforward&max-evaluations=50000"},
		{"Every method on upright poles",
			"All train from many starts. Whose controller saves most of the 625 that it never saw?",
			"task=double-pole&method=nk,senn,cma-es,cosyne,esp,neat,ce&max-evaluations=30000"},
		{"Why not gradient descent?",
			"Where every right answer is known, a gradient can be followed. How much sooner does it learn to count?",
			"task=anbncn&method=lstm,evolino,senn&max-evaluations=30000"},
	}},
	{"The state-enhanced paper's Table 1", []Study{
		tableRow("majority", true),
		tableRow("two-in-a-row", true),
		tableRow("three-in-a-row", true),
		tableRow("anbncn", false),
		tableRow("t-maze-signal", false),
		tableRow("t-maze-counting", false),
		tableRow("many-branch", false),
		tableRow("t-maze-exploration", false),
		tableRow("double-t-maze", false),
		tableRow("three-branch", false),
	}},
	{"The NK paper's results", []Study{
		{"Table 1: 20 probes",
			"Does a larger K help? The poles hang down, as they did when the table was measured.",
			"task=double-pole&preset=paper&n=20&1.k=2&2.k=3&3.k=4&4.k=5&seeds=1-30"},
		{"Table 1: 100 probes, and the top 20",
			"Does it help to keep only the best outputs? " +
				"The poles hang down, as they did when the table was measured.",
			"task=double-pole&preset=paper&1.k=2&2.k=3&3.k=4&4.k=2&4.top=20&5.k=3&5.top=20&6.k=4&6.top=20&seeds=1-30"},
		{"Table 1: the rivals",
			"The table quotes these methods from their own papers, on upright poles. " +
				"It also quotes cellular encoding, method ce, which is left out since its runs take far longer.",
			"task=double-pole&preset=paper&method=esp,neat,cosyne,cma-es&seeds=1-30"},
		{"Mackey-Glass",
			"Is the plain network's error four times the ensemble's? Both have the same reservoir and the same probes.",
			"task=mackey-glass&preset=paper&method=nk,esn&seeds=1-30"},
	}},
	{"What each part is worth", []Study{
		{"Selection, on hanging poles",
			"Does choosing the probes beat turning all of them on, or tossing a coin?",
			"task=double-pole&preset=paper&top=20&2.selection=all&3.selection=random&seeds=1-30"},
		{"Selection alone, on the single pole",
			"With no weight ever changed, can choosing the probes keep a pole upright?",
			"task=single-pole&preset=paper&2.selection=all&3.selection=random&seeds=1-30"},
		{"Selection, on upright poles",
			"Does choosing the probes still matter when they also evolve, round after round?",
			"task=double-pole&2.selection=all&3.selection=random&seeds=1-30"},
		{"Rounds",
			"The paper selects once. Is that enough when the poles stand upright?",
			"task=double-pole&physics=upright&2.rounds=10&3.rounds=1&4.preset=paper&seeds=1-30"},
		{"The reservoir's echo",
			"At radius 0 the reservoir remembers nothing. Can the poles be balanced without seeing any speed?",
			"task=double-pole&2.radius=0&3.radius=0.9&max-evaluations=50000"},
		{"Small reservoirs",
			"Does the ensemble gain more over a plain network when the reservoir has only 100 units?",
			"task=mackey-glass&preset=paper&method=nk,esn&reservoir=100&seeds=1-30"},
		{"Free states",
			"With one state, a node has none that is free to remember. How many does a mouse need?",
			"task=t-maze-signal&2.states=2&3.states=1&max-evaluations=50000"},
		{"Replace or add",
			"The paper's text adds the genes' sum to a state, but its genomes replace the state. " +
				"Which evolves sooner?",
			"task=two-in-a-row&2.update=add&max-evaluations=50000"},
	}},
	{"Steering evolution", []Study{
		{"No selection",
			"With tournament=1 any genome may breed, and with removal=1 any may die. " +
				"Does our search need both kinds of selection, or is one enough?",
			shortSearch + "&2.tournament=1&3.removal=1&4.tournament=1&4.removal=1"},
		{"No crossover",
			"One of the paper's eight operators mixes the genes of two parents. Is mutation alone any worse?",
			smallPaperSearch + "&2.operators=CrossOverStateGenes:0"},
		{"No niches",
			"Our search keeps one genome for each behaviour. Does it still find the memory if copies may crowd in?",
			shortSearch + "&2.niches=false"},
		{"A cost on genes",
			"The paper charges 0.1 for each gene on sequences, and states no such cost in mazes. " +
				"Does its search do better or worse there if it pays one?",
			smallPaperSearch + "&2.gene-cost=0.1"},
	}},
	{"Beyond the state-enhanced paper", []Study{
		{"Roles",
			"The paper proposes that nodes should have roles, and obey different genes. Does a network learn to count sooner with them?",
			"task=anbncn&1.roles=false&2.roles=true&max-evaluations=30000&seeds=1-20"},
	}},
}

// tableRow races the published search against ours. The paper ran some tasks
// both with hidden nodes and without.
func tableRow(name string, alsoWithoutHidden bool) Study {
	tasks := engine.Builtin().Tasks()
	// The names above are all built in.
	at := slices.IndexFunc(tasks, func(info task.Info) bool { return info.Name == name })
	link := "task=" + name + "&1.preset=paper&2.preset=quick"
	if alsoWithoutHidden {
		link += "&3.preset=paper&3.hidden=0"
	}
	question := "Ten runs of the search as published, beside ten of ours. " +
		"The published one is slow, and may take minutes a run."
	return Study{tasks[at].Title, question, link}
}

// Study returns the ready-made race that has the plan's rows, or the zero Study.
func (p Plan) Study() Study {
	for _, shelf := range Shelves {
		for _, study := range shelf.Studies {
			keys, _, _ := engine.SplitLink(study.Link)
			if keys["task"] != p.Task().Name {
				continue
			}
			keys["seeds"] = p.seedRange()
			if other, err := Parse(keys); err == nil && other.equal(p) {
				return study
			}
		}
	}
	return Study{}
}
