package ui

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
)

// File is a file that the visitor dropped or picked.
type File struct {
	Name     string  `json:"name"`
	Size     int     `json:"size"`
	TooLarge bool    `json:"tooLarge"`
	Text     *string `json:"text"` // decoded; nil if it was not read
}

// readers are offered each file in turn, before it is taken for a saved result.
// One returns true if the file was meant for it.
var readers = []func(p *Page, name, text string) bool{readStudy, readMaze, readData}

func (p *Page) receive(file File) {
	p.Dialog = ""
	if file.TooLarge {
		p.refuseFile(file.Name, fmt.Errorf("at %d MB, the file is too large to open", file.Size>>20))
		return
	}
	if file.Text == nil {
		p.refuseFile(file.Name, errors.New("the browser could not read it; it may be a folder, or have been moved"))
		return
	}
	// Refusing here spares the text that the visitor already has in a field. Zero bytes
	// mark a file that is not text, but a power cut can also leave them in a study.
	if strings.Contains(*file.Text, "\x00") && !isJSON(file.Name, *file.Text) {
		p.refuseFile(file.Name, errors.New(`this is not a text file; from a spreadsheet, save it as "CSV UTF-8"`))
		return
	}
	for _, read := range readers {
		if read(p, file.Name, *file.Text) {
			return
		}
	}
	if p.Options["lock"] != "" {
		p.refuseFile(file.Name, errors.New("some settings are locked here, so no saved run can be opened"))
		return
	}
	p.openFile(file.Name, *file.Text, func() {})
}

func (p *Page) refuseFile(name string, err error) { p.Lab.Fail(lab.InFile(name, err)) }

// openFile opens the text of a saved result, and blames any fault on a name.
func (p *Page) openFile(name, text string, then func()) {
	p.openResult(text, func(err error) {
		if err != nil {
			p.refuseFile(name, err)
		}
		then()
	})
}

// openResult opens the text of a saved result. If that lacks its private data, the
// visitor is asked for the file, as by a link.
func (p *Page) openResult(text string, then func(error)) {
	p.Dialog = ""
	call.Open.Ask(p.Workers, text, func(opened call.Opened, err error) {
		saved := opened.Result
		switch {
		case err != nil:
		case saved.Spec.Private() && saved.Data == "":
			p.completeResult(saved, func() { then(nil) })
			return
		default:
			p.Lab.OpenSaved(opened)
			p.showLab()
		}
		then(err)
	})
}

// completeResult opens a result with the data that it lacks, at once or when that
// has come. It calls then as soon as there is something on screen.
func (p *Page) completeResult(saved engine.Result, then func()) {
	open := func(then func()) {
		saved.Spec = p.Lab.Spec
		saved.Data = p.Lab.Data
		text, _ := json.Marshal(saved) // it was JSON a moment ago
		p.openFile("the saved run", string(text), then)
	}
	if data := p.dataFor(saved.Spec); data != "" {
		p.Lab.Open(saved.Spec, data)
		open(then)
		return
	}
	p.awaitData(saved.Spec, p.Options.lasting(), func() {
		home := p.raceHome
		open(func() { p.raceHome = home })
	})
	p.writeAddress(true)
	then()
}
