package mazeeditor

import (
	"engram/engine/tasks/maze"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/sketch"
)

// EntranceKind describes the button under a built-in maze.
var EntranceKind = panel.Kind{
	Name: "edit-maze", Label: "Edit this maze", Place: panel.Tool, Group: panel.Tools,
	Applies: func(env *panel.Env) bool {
		isBuiltInMaze := env.Task().Family == maze.Family && env.Task().Name != sketch.Task
		return isBuiltInMaze && env.Open != nil && !env.Lab.Locked("task")
	},
	New: func(env *panel.Env) panel.Panel { return &Entrance{env} },
}

// Entrance is the button.
type Entrance struct{ *panel.Env }

// Edit opens a copy of the maze in the editor.
func (c *Entrance) Edit() {
	opening, err := sketch.Copy(c.Lab)
	if err != nil {
		c.Lab.Fail(err)
		return
	}
	c.Open(opening)
}
