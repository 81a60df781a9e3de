// Package engine trains, scores and replays Engram's networks. The command line
// and the page are both thin layers over it.
//
// Data flows one way. [ParseSpec] turns the keys of a link, of flags or of JSON
// into a [Spec]. [Run] searches, and returns a [Result]. [Load] readies a
// result's [Model], which can be scored afresh or replayed step by step.
//
// A spec gives the same result on every platform and number of workers. Every
// error that blames the caller's input is an [*InputError].
package engine

import (
	"engram/engine/input"
	"engram/engine/task"
)

// Version is the release of Engram. Every result records the one that ran it.
const Version = "0.2.0-dev"

// InputError is the type of every error that blames what the user gave. Its fields
// File, Key, Line and Column say where the fault is, and Message says what it is.
type InputError = input.Error

// Scene says which case [Model.Replay] plays, and how the viewer interferes. The
// zero Scene is the first training case, left alone. See [task.Scene] for its fields.
type Scene = task.Scene
