package ui

import (
	"errors"

	"engram/wasm/internal/lab"
	"engram/wasm/internal/sketch"
)

func (p *Page) onOwnMaze() bool { return p.Lab.HasTask() && p.Lab.Spec.Get("task") == sketch.Task }

func (p *Page) drawsMaze() bool { return p.onOwnMaze() && !p.Options.Locked(lab.MazeKey) }

// mayDraw reports whether the link lets the visitor go to the editor.
func (p *Page) mayDraw() bool {
	return p.Options.Shows("tools") && !p.Options.Locked(lab.MazeKey) && (p.onOwnMaze() || !p.Options.Locked("task"))
}

func (p *Page) editMaze() {
	if err := sketch.Edit(p.Lab); err != nil {
		p.Lab.Fail(err)
		return
	}
	p.showLab()
}

// readMaze is one of the readers. In the editor it takes any text, to say what is wrong with it.
func readMaze(p *Page, name, text string) bool {
	editing := p.Screen == taskScreen && p.onOwnMaze()
	if !p.mayDraw() || isJSON(name, text) || !sketch.LooksLikeMaze(text) && (!editing || isTable(name)) || isTable(name) && p.takesFile() {
		return false
	}
	if len(text) > mostMazeBytes {
		p.refuseFile(name, errors.New("the file is too large for a maze, which has at most 32 grids of 64 × 64 squares"))
		return true
	}
	if !editing {
		p.openOwn(sketch.Task)
		p.sketch.Resume(p.Lab)
	}
	p.Tab = "draw"
	p.sketch.Replace(p.Lab, text)
	return true
}

// mostMazeBytes is twice the largest maze, which leaves room for spaces and line ends.
const mostMazeBytes = 2 * sketch.MostGrids * sketch.MostSide * sketch.MostSide
