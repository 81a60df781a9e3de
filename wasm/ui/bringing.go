package ui

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/tasks/sequence"
	"engram/wasm/internal/lab"
	"engram/wasm/ui/tray"
)

// bringing is the visitor's own series and sequences, which outlast a visit to another task.
type bringing struct {
	trays   map[string]*tray.Tray // by task
	awaited *awaited              // or nil
}

// awaited is a link or a saved run that goes on once its data has come.
type awaited struct {
	spec   engine.Spec
	resume func()
}

func (p *Page) takesFile() bool { return p.Lab.HasTask() && p.Lab.Spec.Private() }

func (p *Page) tray() *tray.Tray {
	task := p.Lab.Spec.Get("task")
	if p.trays == nil {
		p.trays = map[string]*tray.Tray{}
	}
	if p.trays[task] == nil {
		p.trays[task] = &tray.Tray{Task: task}
	}
	return p.trays[task]
}

// dataFor returns the lab's data if it is what a spec was made with, and otherwise "".
func (p *Page) dataFor(spec engine.Spec) string {
	if p.Lab.HasTask() && p.Lab.Spec.Get(lab.DataHashKey) == spec.Get(lab.DataHashKey) {
		return p.Lab.Data
	}
	return ""
}

// readOptions returns how the visitor's file was read for a spec, if it is in a tray.
func (p *Page) readOptions(spec engine.Spec) input.Options {
	t := p.trays[spec.Get("task")]
	if t == nil || t.Hash() != spec.Get(lab.DataHashKey) {
		return input.Options{}
	}
	return t.Options
}

// awaitData opens a spec as far as it can go without its file. It calls resume once
// the lab has the data, unless the visitor has changed the settings meanwhile.
func (p *Page) awaitData(spec engine.Spec, options Options, resume func()) {
	p.Lab.Open(spec, "")
	p.enter(taskScreen, options)
	p.awaited = &awaited{spec, resume}
	p.tray().Read(p.Lab, p.offerData) // the file may be here already
}

// offerData gives the lab what the tray holds, unless the lab waits for other data or is locked to it.
func (p *Page) offerData() {
	if p.Screen != taskScreen || !p.takesFile() {
		return
	}
	t := p.tray()
	wanted := tray.Wanted(p.Lab)
	switch {
	case wanted != "" && wanted == t.Hash():
		p.Lab.Data = t.Data // the settings have its keys already
		p.Lab.Dismiss()
		p.resume()
	case wanted != "" || p.Options.Locked(lab.DataHashKey):
	case t.Data != "" || p.Lab.Data != "":
		p.useData()
	}
	if p.Options.Shows("tools") {
		return // the tab tells of any fault
	}
	if t.Fault != nil {
		p.refuseFile(cmp.Or(t.Name, "your text"), t.Fault)
	} else if p.hasOtherData() {
		p.refuseFile(cmp.Or(t.Name, "your text"), &engine.InputError{Message: otherData})
	}
}

// resume goes on with the link or the saved run that waited for data.
func (p *Page) resume() {
	waiting := p.awaited
	p.awaited = nil
	if p.stillAwaits(waiting) {
		waiting.resume()
	}
}

// stillAwaits reports whether something waits, and the settings are still the ones that it opened.
func (p *Page) stillAwaits(waiting *awaited) bool {
	return waiting != nil && maps.Equal(waiting.spec.Keys(), p.Lab.Spec.Keys())
}

// otherData is all that a hash can tell about a file that does not match it.
const otherData = "This is not the data that the run was made with. " +
	"The file may be another, or have changed, or be read differently by this release."

// hasOtherData reports whether the lab waits for some data, and the tray holds other data.
func (p *Page) hasOtherData() bool {
	if p.Screen != taskScreen || !p.takesFile() {
		return false
	}
	t := p.tray()
	wanted := tray.Wanted(p.Lab)
	return wanted != "" && !t.Pending && t.Data != "" && t.Hash() != wanted
}

func (p *Page) mayRunAnyway() bool { return p.hasOtherData() && !p.Options.Locked(lab.DataHashKey) }

// runAnyway runs the settings on the tray's data, in place of the data that they were made with.
func (p *Page) runAnyway() {
	if p.mayRunAnyway() {
		p.useData()
		p.evolve()
	}
}

// useData gives the lab the tray's data. A link that named no data goes on with it.
func (p *Page) useData() {
	waiting := p.awaited
	takesAnyData := p.stillAwaits(waiting) && waiting.spec.Get(lab.DataHashKey) == ""
	p.awaited = nil
	p.Lab.UseData(p.tray().Reading.Reading)
	if takesAnyData {
		waiting.resume()
		return
	}
	p.writeAddress(false)
}

// readData is one of the readers. Away from the two tasks, a table leads to the nearer of them.
func readData(p *Page, name, text string) bool {
	if isJSON(name, text) {
		return false
	}
	if p.Screen != taskScreen || !p.takesFile() {
		if p.Options.Locked("task") || !isTable(name) {
			return false
		}
		task := "series"
		if p.Screen == taskScreen && p.Lab.Spec.Task().Family == sequence.Family {
			task = "sequences"
		}
		p.openOwn(task)
	}
	p.Tab = "data"
	p.tray().Put(p.Lab, name, text, p.offerData)
	return true
}

func isTable(name string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(path.Ext(name)))
}

// isJSON is true of what may be a saved result or a study.
func isJSON(name, text string) bool {
	return strings.HasPrefix(strings.ToLower(path.Ext(name)), ".json") || strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), "{")
}

// openOwn moves to a task for the visitor's own input, which is still to come.
func (p *Page) openOwn(task string) {
	spec, _ := lab.Defaults(task)
	p.Lab.Open(spec, "")
	p.showLab()
}
