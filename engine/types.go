package engine

import "engram/engine/internal/core"

// Version is the release, as results record it.
const Version = "0.2.0-dev"

// What the catalogue describes.
type (
	// Task describes a task.
	Task = core.TaskInfo
	// Family groups the tasks that share a picture.
	Family = core.Family
	// Method describes a method.
	Method = core.MethodInfo
	// Param describes a key: its kind, range, default and help.
	Param = core.Param
	// Kind is the type of a key's value.
	Kind = core.Kind
	// Notes tell how a run works and how it compares with its paper.
	Notes = core.Notes
	// InputError blames what the user gave, in words meant for them.
	InputError = core.InputError
	// ReadOptions override what the reader of a file would assume.
	ReadOptions = core.ReadOptions
	// Reading is what a reader found in a file.
	Reading = core.Reading
	// ReadChoice is an option that would change how a file is read.
	ReadChoice = core.ReadChoice
)

// The families of tasks.
const (
	Maze     = core.Maze
	Sequence = core.Sequence
	Cart     = core.Cart
	Series   = core.Series
)

// The kinds of key.
const (
	Integer  = core.Integer
	Real     = core.Real
	Integers = core.Integers
	Reals    = core.Reals
	Choice   = core.Choice
	Boolean  = core.Boolean
	Seed     = core.Seed
	Text     = core.Text
)

// What a run reports.
type (
	// Stop is the reason that a search ended.
	Stop = core.Stop
	// Test is a model's score on cases that the search never saw.
	Test = core.Test
	// Census is what a search shows of its workings.
	Census = core.Census
)

// The reasons that a search ends.
const (
	StopOptimal     = core.StopOptimal
	StopSolved      = core.StopSolved
	StopComplete    = core.StopComplete
	StopBudget      = core.StopBudget
	StopInterrupted = core.StopInterrupted
)

// What a replay holds.
type (
	// Scene says which case a replay plays, and how the viewer interferes.
	Scene = core.Scene
	// Push is a sudden change of one of the cart's velocities.
	Push = core.Push
	// Replay is one model on one case, step by step.
	Replay = core.Replay
	// MazeReplay is a mouse's attempts at one maze.
	MazeReplay = core.MazeReplay
	// MazeAttempt is how one attempt at a maze ended.
	MazeAttempt = core.MazeAttempt
	// MazeFrame is where the mouse stands after a step.
	MazeFrame = core.MazeFrame
	// TapeReplay is a network reading one sequence.
	TapeReplay = core.TapeReplay
	// CartReplay is one episode of the cart.
	CartReplay = core.CartReplay
	// ForecastReplay is a model's forecasts of a series.
	ForecastReplay = core.ForecastReplay
	// Inside is a network's anatomy, and its state in every frame.
	Inside = core.Inside
	// Node is one neuron or input of an Inside.
	Node = core.Node
)

// The parts of a mouse's move, which add up to an entry of Scene.Hand.
const (
	TurnLeft  = core.TurnLeft
	TurnRight = core.TurnRight
	Forward   = core.Forward
)

// CartColumns is the width of a frame in CartReplay.States.
const CartColumns = core.CartColumns
