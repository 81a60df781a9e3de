// Package task says what a task must offer, and what it may ask of a network.
//
// A task is a problem that a network can be trained on. Its [Definition] is plain
// data that describes it, and builds a [Task] when a run needs one. Besides the
// two methods of Task, that value offers one or more capabilities:
//
//   - [Scored]: any network can be given a score on it.
//   - [Episodic]: it is also played in episodes, from random starts.
//   - [Labelled]: it is also a set of sequences with their right answers.
//   - [Series]: it is a series to forecast.
//
// A method names the capability that it needs, and can attempt every task that
// offers it. So tasks and methods never import each other.
//
// Most new tasks need none of these interfaces. Package
// [engram/engine/tasks/environment] makes an episodic task from three functions:
// reset, observe and step.
package task
