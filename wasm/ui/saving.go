package ui

import (
	"encoding/json"
	"strings"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
)

// language is one that a model can be taken away in.
type language struct{ Key, Name, Ending, MediaType string }

var languages = []language{
	{"js", "JavaScript", ".js", "text/javascript"},
	{"python", "Python", ".py", "text/x-python"},
}

// canSave reports whether there is a scored model to save or share.
func (p *Page) canSave() bool {
	return p.Screen != homeScreen && p.Lab.Shown != nil && p.Lab.Shown.Result != nil
}

// fileName names a file about the model on show.
func (p *Page) fileName(ending string) string {
	spec := p.Lab.Spec
	if p.Lab.Shown != nil {
		spec = p.Lab.Shown.Spec
	}
	return strings.Join([]string{"engram", spec.Get("task"), spec.Get("method"), spec.Get("seed")}, "-") + ending
}

// save writes the visitor's own copy of the model on show, with their data.
func (p *Page) save() {
	if p.canSave() {
		p.downloadResult(p.fileName(".json"), p.shownResult())
	}
}

// saveToShare writes a copy for other people. Its name sets it apart from the visitor's own.
func (p *Page) saveToShare() {
	if p.canSave() {
		p.downloadResult(p.fileName("-shared.json"), p.shownResult().Public(engine.InSharedFile))
	}
}

// shownResult returns the scored model on show, in its scene.
func (p *Page) shownResult() engine.Result {
	result := *p.Lab.Shown.Result
	result.Scene = nil
	if !lab.IsPlain(p.Lab.Scene) {
		result.Scene = &p.Lab.Scene
	}
	return result
}

func (p *Page) downloadResult(name string, result engine.Result) {
	text, err := json.Marshal(result)
	if err != nil {
		p.Lab.Fail(err)
		return
	}
	browser.Download(name, "application/json", string(text)+"\n")
}

func (p *Page) saveTrace() {
	if shown := p.Lab.Shown; shown != nil {
		call.Trace.Ask(p.Workers, call.Staging{Subject: shown.Subject, Scene: p.Lab.Scene}, p.download(p.fileName(".csv"), "text/csv"))
	}
}

func (p *Page) saveProgram(l language) {
	if shown := p.Lab.Shown; shown != nil {
		call.Export.Ask(p.Workers, call.Translation{Subject: shown.Subject, Language: l.Key}, p.download(p.fileName(l.Ending), l.MediaType))
	}
}

// download returns the callback of a call that answers with the text of a file.
func (p *Page) download(name, mediaType string) func(string, error) {
	return func(text string, err error) {
		if err != nil {
			p.Lab.Fail(err)
			return
		}
		browser.Download(name, mediaType, text)
	}
}
