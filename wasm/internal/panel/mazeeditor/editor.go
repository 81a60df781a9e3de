// Package mazeeditor is the panel in which the visitor draws a maze, and the button that
// leads there from a built-in one.
package mazeeditor

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/task"
	"engram/engine/tasks/maze"
	"engram/site"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/recent"
	"engram/wasm/internal/settings"
	"engram/wasm/internal/sketch"
)

// Kind describes the editor.
var Kind = panel.Kind{
	Name: "draw", Label: "Draw", Place: panel.Side, Group: panel.Tools,
	Applies: func(env *panel.Env) bool { return env.Task().Name == sketch.Task && !env.Lab.Locked(settings.Maze) },
	New:     func(env *panel.Env) panel.Panel { return &Editor{Env: env} },
}

// Editor is the panel.
type Editor struct {
	*panel.Env
	Sketch sketch.Sketch
	fault  sketch.Fault
	asText bool

	byKeyboard bool           // the keyboard is in use, so the cursor shows
	zoom       *sketch.Square // see figure.Board
	width      float64        // of the board, in pixels
}

// Update implements [panel.Updater].
func (c *Editor) Update() {
	c.Sketch.Sync(c.Lab)
	c.fault = c.Sketch.Fault(c.Lab)
	if !c.cramped() {
		c.zoom = nil
	}
}

// Draft implements [panel.Keeper]. The maze itself is in the lab's settings.
func (c *Editor) Draft() any { return c.Sketch.Recent() }

// Restore implements [panel.Keeper].
func (c *Editor) Restore(draft json.RawMessage) {
	var versions []sketch.Version
	if json.Unmarshal(draft, &versions) == nil {
		c.Sketch.Recall(versions)
	}
}

func (c *Editor) showFault() {
	switch {
	case c.fault.Square == nil:
	case c.asText:
		c.Device.SelectText("#maze-text", c.fault.Line, c.fault.Column)
	default:
		c.moveTo(*c.fault.Square)
		c.byKeyboard = true
		c.Device.Focus("#board")
	}
}

func (c *Editor) canAddAttempt() bool {
	attempts, _ := settings.Param(c.Lab.Spec(), sketch.AttemptsKey)
	count := strings.Count(c.Lab.Settings().Value(sketch.AttemptsKey), ",") + 1
	return !c.Lab.Locked(sketch.AttemptsKey) && count < attempts.MaxItems
}

// addAttempt repeats the last limit.
func (c *Editor) addAttempt() {
	limits := strings.Split(c.Lab.Settings().Value(sketch.AttemptsKey), ",")
	c.Lab.Set(sketch.AttemptsKey, strings.Join(append(limits, limits[len(limits)-1]), ","))
}

func mazeTasks() []task.Info {
	return slices.DeleteFunc(engine.Builtin().Tasks(), func(info task.Info) bool { return info.Family != maze.Family })
}

func builtInMazes() []task.Info {
	return slices.DeleteFunc(mazeTasks(), func(info task.Info) bool { return info.Input != "" })
}

// startFrom takes the name of a built-in maze, or "room" for an empty one.
func (c *Editor) startFrom(name string) {
	if name == "room" {
		c.Sketch.Clear(c.Lab)
		return
	}
	spec, err := settings.Defaults(name)
	if err == nil {
		err = c.Sketch.StartFrom(c.Lab, spec)
	}
	if err != nil {
		c.Lab.Fail(err)
	}
}

func (c *Editor) saveText() {
	c.Device.Download("engram-maze.txt", "text/plain", c.Lab.Settings().Value(settings.Maze))
}

// recentMice returns the recent runs that are a maze's.
func (c *Editor) recentMice() []recent.Run {
	tasks := mazeTasks()
	return slices.DeleteFunc(slices.Clone(c.Recent.Runs), func(run recent.Run) bool {
		return !slices.ContainsFunc(tasks, func(info task.Info) bool { return info.Title == run.Title })
	})
}

// DropIn puts a mouse in the maze. It takes the digest of a recent run, or the name of a
// task for its example.
func (c *Editor) DropIn(name string) {
	mouse := &lab.Model{Origin: lab.Example}
	var err error
	if at := slices.IndexFunc(c.Recent.Runs, func(run recent.Run) bool { return run.Digest == name }); at >= 0 {
		mouse.Origin = lab.Saved
		err = json.Unmarshal(c.Recent.Runs[at].Result, &mouse.Result) // The page wrote it, so it needs no reader of files.
	} else {
		var spec engine.Spec
		spec, err = settings.Defaults(name)
		mouse.Result, _ = site.Example(spec)
	}
	if err == nil && mouse.Result.Spec.Get("task") == "" {
		err = errors.New("there is no trained mouse to drop in")
	}
	if err != nil {
		c.Lab.Fail(err)
		return
	}
	c.Lab.Show(mouse)
	c.Lab.Stage(engine.Scene{})
}

func (c *Editor) evolveFromScratch() {
	c.Lab.DropAncestor()
	c.Lab.Evolve()
}
