package lab

import (
	"engram/wasm/internal/settings"
	"engram/wasm/internal/upload"
)

// dataAside is the data of the lab's model, after another upload has taken its place.
type dataAside struct {
	upload upload.Upload
	data   string
	hash   string
}

// setDataAside keeps the data of the model on show, since the upload is about to change.
func (l *Lab) setDataAside() {
	if l.shown != nil && !l.Reading() {
		l.aside = &dataAside{l.Upload, l.data, l.Spec().Get(settings.DataHash)}
	}
}

// CanTakeBackData reports whether the model has left the screen with its data, and can come back.
func (l *Lab) CanTakeBackData() bool {
	return l.shown == nil && l.model != nil && l.aside != nil && l.aside.hash == l.model.Result.Spec.Get(settings.DataHash)
}

// TakeBackData goes back to the data that the model was made with, and so shows the model again.
func (l *Lab) TakeBackData() {
	if !l.CanTakeBackData() {
		return
	}
	keys := map[string]string{settings.DataHash: l.aside.hash}
	if symbols := l.model.Result.Spec.Get(settings.Symbols); symbols != "" {
		keys[settings.Symbols] = symbols
	}
	l.SetAll(keys)
	if l.Spec().Get(settings.DataHash) != l.aside.hash {
		return // It is locked.
	}
	l.reading.Cancel()
	l.Upload = l.aside.upload
	l.useData(l.aside.data)
}
