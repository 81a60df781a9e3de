// Package engine trains, scores and replays Engram's networks. The command line
// and the page are both thin layers over it.
//
// A task is a problem that a network can be trained on, such as a maze. A method is
// a way to train one. A key is a named setting of either, such as population.
//
// # From keys to a replay
//
// Data flows one way:
//
//  1. [ParseSpec] checks the keys of a run, fills in the defaults and returns a [Spec].
//  2. [Run] searches for a model and returns a [Result]. [Options] say how many cores
//     it uses and who hears of its progress. A spec gives the same result on every
//     platform and with any options.
//  3. A result is saved as JSON, and [ParseResult] reads it back. [Result.Rescore]
//     checks the scores that it claims.
//  4. [Load] makes a [Model] from a result. [Model.Replay] plays it step by step on
//     the case that a [Scene] chooses.
//
// Every error that blames the caller's input is an [*InputError].
//
// # Looking into a model
//
// The model of a state-enhanced network is a [Genome]. Genome.Rules writes it as
// text, and [ParseRules] reads such text. [Knockouts] shows what each gene is worth,
// and [Simplify] removes those that change nothing. [Export] writes a model as a
// standalone program, and [MazeText] writes a maze as text that can be edited.
//
// # Sharing a run
//
// A [Link] holds a spec, and perhaps a model, in an address. [Spec.Command] spells a
// spec for the command line. [Result.Public] leaves out the user's private data.
//
// # Adding a task or a method
//
// The functions above use Engram's own tasks and methods. A [Catalogue] can hold
// yours as well. Packages [engram/engine/task] and [engram/engine/method] say what
// they must offer.
//
// To read the source, start with spec.go, run.go and result.go.
package engine

// Version is the release of Engram. Every result records the one that ran it.
const Version = "0.2.0"
