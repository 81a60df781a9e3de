package app

import (
	"errors"
	"fmt"
	"strings"

	"engram/wasm/call"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/request"
	"engram/wasm/internal/screen"
)

// File is a file that the visitor dropped or picked.
type File struct {
	Name     string  `json:"name"`
	Size     int     `json:"size"`
	TooLarge bool    `json:"tooLarge"`
	Text     *string `json:"text"` // decoded; nil if it was not read
}

var errLockedOut = errors.New("some settings are locked here, so this file cannot be opened")

// Receive offers a file to each screen, and otherwise takes it for a saved result.
func (a *App) Receive(given File) {
	a.Dialog = ""
	file, err := textOf(given)
	if collector, ok := a.current.(screen.Collector); ok {
		collector.Collect(file, err)
		return
	}
	// Zero bytes mark a file that is not text, but a power cut can also leave them in a study.
	// Refusing so early spares the text that the visitor has in a field.
	if err == nil && strings.Contains(file.Text, "\x00") && !file.IsJSON() {
		err = errors.New(`this is not a text file; from a spreadsheet, save it as "CSV UTF-8"`)
	}
	if err != nil {
		a.Fail(lab.InFile(given.Name, err))
		return
	}
	for i := range a.screens {
		if receiver, ok := a.screenAt(i).(screen.Receiver); ok && receiver.Receive(file) {
			return
		}
	}
	if a.visit.Options.HasLocks() && (!file.IsJSON() || file.Ending() == ".jsonl") {
		a.Fail(lab.InFile(file.Name, errLockedOut))
		return
	}
	a.OpenResult(file.Name, file.Text, "")
}

// textOf returns a file's name and text. With an error, it has only the name.
func textOf(given File) (screen.File, error) {
	file := screen.File{Name: given.Name}
	switch {
	case given.TooLarge:
		return file, fmt.Errorf("at %d MB, the file is too large to open", given.Size>>20)
	case given.Text == nil:
		return file, errors.New("the browser could not read it; it may be a folder, or have been moved")
	}
	file.Text = *given.Text
	return file, nil
}

// OpenResult implements [screen.Page]. If the result lacks its private data, the visitor
// is asked for the file, as by a link.
func (a *App) OpenResult(name, text, back string) {
	a.Dialog = ""
	request.Await(&a.opening, a.requests, call.Open, text, func(opened call.Opened, err error) {
		if err == nil {
			err = a.showSaved(lab.FromResult(opened.Result, lab.Saved, opened.Claimed), back)
		}
		if err != nil {
			a.Fail(lab.InFile(name, err))
		}
	})
}

// showSaved shows a result within the locks. A race has checked its own runs, which have a way back.
func (a *App) showSaved(opening lab.Opening, back string) error {
	switch {
	case !a.visit.Options.HasLocks() || back != "":
		a.Tasks().Show(opening, a.visit.Options.Lasting(), back)
		return nil
	case a.current != screen.Screen(a.Tasks()):
		return errLockedOut
	}
	if err := a.current.Bench().Lab.OpenWithinLocks(opening); err != nil {
		return err
	}
	a.Dismiss()
	a.Rewrite(false)
	return nil
}
