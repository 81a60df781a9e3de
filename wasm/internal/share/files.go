package share

import (
	"encoding/json"
	"strings"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/device"
	"engram/wasm/internal/lab"
)

// Language is one that a model can be taken away in.
type Language struct{ Key, Name, Ending, MediaType string }

// Languages are those that [engine.Export] knows.
var Languages = []Language{
	{"js", "JavaScript", ".js", "text/javascript"},
	{"python", "Python", ".py", "text/x-python"},
}

// FileName names a file about a spec's run.
func FileName(spec engine.Spec, ending string) string {
	return strings.Join([]string{"engram", spec.Get("task"), spec.Get("method"), spec.Get("seed")}, "-") + ending
}

// Files hands the visitor files about what is on show. Each does nothing if there is nothing to save.
type Files struct {
	Lab    *lab.Lab
	Device device.Device
}

// SaveResult writes the visitor's own copy of the model, with their data.
func (f Files) SaveResult() {
	if result := f.result(); result != nil {
		f.SaveJSON(FileName(result.Spec, ".json"), *result)
	}
}

// SaveForOthers writes a copy with nothing private. Its name sets it apart from the visitor's own.
func (f Files) SaveForOthers() {
	if result := f.result(); result != nil {
		f.SaveJSON(FileName(result.Spec, "-shared.json"), result.Public(engine.InSharedFile))
	}
}

// result returns the scored model on show, in its scene, or nil.
func (f Files) result() *engine.Result {
	result := f.Lab.Scores()
	if result == nil {
		return nil
	}
	result.Scene = nil
	if scene := f.Lab.Scene(); !lab.IsPlain(scene) {
		result.Scene = &scene
	}
	return result
}

// SaveJSON writes a result under a name.
func (f Files) SaveJSON(name string, result engine.Result) {
	text, err := json.Marshal(result)
	f.download(name, "application/json")(string(text)+"\n", err)
}

// SaveTrace writes the replay in the picture as CSV.
func (f Files) SaveTrace() {
	if take := f.Lab.Take(); take.Replay != nil && take.Shown != nil {
		staging := call.Staging{Subject: take.Shown.Subject, Scene: take.Scene}
		call.Trace.Ask(f.Lab.Workers, staging, f.download(FileName(take.Shown.Spec, ".csv"), "text/csv"))
	}
}

// SaveProgram writes the model as a program that needs no library.
func (f Files) SaveProgram(language Language) {
	if shown := f.Lab.Shown(); shown != nil {
		translation := call.Translation{Subject: shown.Subject, Language: language.Key}
		call.Export.Ask(f.Lab.Workers, translation, f.download(FileName(shown.Spec, language.Ending), language.MediaType))
	}
}

// download returns the function that takes a file's text. The name is fixed at the click,
// so it is that of the model that was then on show.
func (f Files) download(name, mediaType string) func(string, error) {
	return func(text string, err error) {
		if err != nil {
			f.Lab.Fail(err)
			return
		}
		f.Device.Download(name, mediaType, text)
	}
}
