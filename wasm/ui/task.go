package ui

import (
	"slices"

	"engram/engine"
	"engram/engine/task"
)

// Task is a task's screen.
type Task struct{ part }

func (c *Task) siblings() []task.Info {
	family := c.Lab.Spec.Task().Family
	return slices.DeleteFunc(engine.Builtin().Tasks(), func(task task.Info) bool { return task.Family != family })
}

func (c *Task) navigable() bool {
	return !c.Options.Embedded() && !c.Options.Locked("task") && len(c.siblings()) > 1
}
