package lab

import (
	"maps"

	"engram/engine"
	"engram/engine/input"
	"engram/wasm/call"
	"engram/wasm/internal/request"
	"engram/wasm/internal/settings"
	"engram/wasm/internal/upload"
)

// OtherData is all that a hash can tell about a file that does not match it.
const OtherData = "This is not the data that the run was made with. " +
	"The file may be another, or have changed, or be read differently by this release."

// Data returns the visitor's series or sequences as [engine.Spec.Data] does, or "".
func (l *Lab) Data() string { return l.data }

// NeedsData reports whether the task still waits for the visitor's own input.
func (l *Lab) NeedsData() bool { return l.Spec().NeedsData() && l.data == "" }

// DataFor returns the lab's data if it is what a spec was made with, and otherwise "".
func (l *Lab) DataFor(spec engine.Spec) string {
	if l.Spec().Get(settings.DataHash) != spec.Get(settings.DataHash) {
		return ""
	}
	return l.data
}

// WantedHash returns the hash of the data that the settings name and the lab lacks, or "".
func (l *Lab) WantedHash() string {
	if l.data != "" {
		return ""
	}
	return l.Spec().Get(settings.DataHash)
}

// ReadOptions returns how the upload was read, if it is the data of a spec.
func (l *Lab) ReadOptions(spec engine.Spec) input.Options {
	if l.Upload.Hash() != spec.Get(settings.DataHash) {
		return input.Options{}
	}
	return l.Upload.Options
}

// PutFile takes the visitor's file.
func (l *Lab) PutFile(name, text string) {
	l.setDataAside()
	l.Upload.Put(name, text)
	l.readUpload(l.WantedHash())
}

// PutSample takes a made-up file.
func (l *Lab) PutSample() {
	l.setDataAside()
	l.Upload = upload.Sample(l.Spec().Task())
	l.readUpload(l.WantedHash())
}

// EditText takes the upload's text after the visitor has changed it. Every pick stays.
func (l *Lab) EditText(text string) {
	l.setDataAside()
	l.Upload.Name = ""
	l.Upload.Text = text
	l.readUpload(l.WantedHash())
}

// Pick reads the upload again with one more choice.
func (l *Lab) Pick(pick call.Pick) {
	l.setDataAside()
	l.Upload.Picks = call.AddPick(l.Upload.Picks, pick)
	l.readUpload("")
}

// Reading reports whether the upload's text is still being read.
func (l *Lab) Reading() bool { return l.reading.Waiting() }

// lookForData reads the upload again if the settings lack their data, since it may be that data.
func (l *Lab) lookForData() {
	if l.Spec().Private() && l.data == "" {
		l.readUpload(l.WantedHash())
	}
}

// readUpload has a worker read the upload, with the options that give a hash if any do.
func (l *Lab) readUpload(hash string) {
	l.onceRead = nil
	if l.Upload.Empty() {
		l.reading.Cancel()
		l.Upload = upload.Upload{}
		l.offerUpload()
		return
	}
	source := call.Source{Task: l.Spec().Get("task"), Text: l.Upload.Text, Picks: l.Upload.Picks, Hash: hash}
	if l.Locked(settings.Symbols) {
		source.Fixed.Symbols = l.Spec().Get(settings.Symbols)
	}
	request.Await(&l.reading, l.Requests, call.Read, source, func(reading call.Reading, err error) {
		if err != nil {
			reading.Fault = &engine.InputError{Message: err.Error()}
		}
		if hash != "" && reading.Hash() == hash {
			l.Upload.Picks = reading.Picks
		}
		l.Upload.Reading = reading
		l.offerUpload()
		l.events.Read()
		if l.onceRead != nil && !l.NeedsData() && !l.HasOtherData() {
			l.onceRead()
		}
	})
}

// offerUpload uses the upload's data, unless the lab waits for other data or is locked to it.
func (l *Lab) offerUpload() {
	wanted := l.WantedHash()
	switch {
	case wanted != "" && wanted == l.Upload.Hash():
		l.data = l.Upload.Packed() // The settings have its keys already.
		l.suited = l.Upload.Defaults
		l.derive()
	case wanted == "" && (l.Upload.Data != "" || l.data != ""):
		autorun := l.autorun // A link that named no data goes on with any.
		l.useUpload()
		l.autorun = autorun
	}
}

// HasOtherData reports whether the upload holds other data than the settings name.
func (l *Lab) HasOtherData() bool {
	named := l.Spec().Get(settings.DataHash)
	return !l.Reading() && l.Upload.Data != "" && named != "" && l.Upload.Hash() != named
}

// MayUseOtherData reports whether [Lab.UseOtherData] would do anything.
func (l *Lab) MayUseOtherData() bool { return l.HasOtherData() && !l.Locked(settings.DataHash) }

// UseOtherData takes the upload's data in place of that which the settings name. If the
// lab was waiting for its data, a search starts.
func (l *Lab) UseOtherData() {
	if !l.MayUseOtherData() {
		return
	}
	waited := l.NeedsData()
	l.useUpload()
	if waited {
		l.Evolve()
	}
}

// useUpload makes the upload's data the lab's. A model of other data is then not on show,
// but it comes back with its data.
func (l *Lab) useUpload() {
	if l.Locked(settings.DataHash) && l.Upload.Hash() != l.Spec().Get(settings.DataHash) {
		return
	}
	keys := l.keysOfData()
	maps.Copy(keys, l.Upload.Defaults)
	maps.DeleteFunc(keys, func(key, _ string) bool { return l.isChosen(key) })
	maps.Copy(keys, l.Upload.Keys)
	l.SetAll(keys)
	if l.Spec().Get(settings.DataHash) != l.Upload.Hash() {
		return // Its keys were refused.
	}
	l.suited = l.Upload.Defaults
	l.useData(l.Upload.Packed())
}

// keysOfData returns the keys that came from the lab's data, with the values that they have without any.
func (l *Lab) keysOfData() map[string]string {
	keys := map[string]string{}
	for _, p := range l.Spec().Params() {
		if _, suited := l.suited[p.Key]; suited || p.Derived {
			keys[p.Key] = p.Default
		}
	}
	return keys
}

// isChosen reports whether the visitor set a key that a file would otherwise decide. The keys of
// a link or a saved run count as its file's, until that file has been read here.
func (l *Lab) isChosen(key string) bool {
	p, _ := settings.Param(l.Spec(), key)
	value := l.Spec().Get(key)
	ofOtherFile := l.suited == nil && l.Spec().Get(settings.DataHash) != ""
	return !p.Derived && !ofOtherFile && value != input.FromData && value != l.suited[key]
}

// useData takes the data that the settings name, and ends any search on other data.
func (l *Lab) useData(data string) {
	l.data = data
	if l.data != "" && l.search != nil && !l.hasDataOf(l.search.Subject.Spec) {
		l.abandonSearch()
	}
	l.derive()
}

// InFile blames an error on a file that the visitor gave.
func InFile(name string, err error) error {
	return &engine.InputError{File: name, Message: err.Error()}
}
