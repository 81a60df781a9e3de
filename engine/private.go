package engine

// This file alone decides what may leave a user's hands. Their series or
// sequences are private, and so is all that gives those away.

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"engram/engine/input"
	"engram/engine/task"
)

// Outlet is a way by which a result reaches other people. Save, --out and --json
// are none: they write the user's own copy, which keeps everything.
type Outlet int

// The outlets.
const (
	InMessage    Outlet = iota // to the page that hosts a frame
	InLink                     // see [Link.Fragment]
	InStudy                    // see study.Line
	InSharedFile               // the file that the user sends in place of a link
)

// ancestorKey holds a model in a spec: the one that its search starts from.
const ancestorKey = "ancestor"

// quotingSentence began the last sentence of a summary in release 0.1.0, which
// went on to quote one of the user's sequences.
const quotingSentence = " The shortest that it misses is "

// Private reports whether the spec's task runs on the user's own series or
// sequences. Their own maze is not private: it is part of the spec.
func (s Spec) Private() bool {
	return s.task != nil && s.task.Reader != nil && s.task.DataKey == ""
}

// modelMayLeave reports whether a model of the spec's task may go through an outlet.
//
// A host learns of each run without the user's say, so it gets no model of private
// data. A model of a series can have more weights than the series has values, and
// then the values can be worked out from it. It leaves only in a file that the
// user asks for after being told so.
func (s Spec) modelMayLeave(outlet Outlet) bool {
	switch {
	case !s.Private() || outlet == InSharedFile:
		return true
	case outlet == InMessage:
		return false
	default:
		return !s.task.Offers(task.Forecasts)
	}
}

// Public returns what may go through an outlet of a result. Of a run on private
// data that is the settings, the scores and the digest, and the bare model where
// the outlet allows it. Any other result goes whole, but for a student's name.
//
// A bare model has no encoding, and its reader takes that of the data. So a model that
// keeps the encoding of an earlier file stays behind: it would get other scores.
func (r Result) Public(outlet Outlet) Result {
	if hasForeignEncoding(r.Model) {
		r.Model = nil
	}
	r.SetData("")
	r.Future = nil
	r.Student = ""
	r.Spec.data = ""
	r.Spec.values = publicKeys(r.Spec.values)
	r.Model = withOnlyMark(r.Model)
	if !r.Spec.Private() {
		return r
	}
	r.Summary, _, _ = strings.Cut(r.Summary, quotingSentence)
	if r.Scene != nil && r.Scene.Sequence != "" {
		r.Scene = nil // it was typed in the user's symbols, and may be one of their rows
	}
	if !r.Spec.modelMayLeave(outlet) {
		r.Model = nil
		delete(r.Spec.values, ancestorKey)
	}
	return r
}

// publicKeys returns a copy of a spec's keys in which any ancestor is bare.
func publicKeys(keys map[string]string) map[string]string {
	public := maps.Clone(keys)
	if ancestor := keys[ancestorKey]; ancestor != "" {
		public[ancestorKey] = string(WithoutEncoding(json.RawMessage(ancestor)))
	}
	return public
}

// PublicOptions returns the options for a command that is sent to other people. The
// names of the file's columns and rows give way to words that their reader replaces.
func PublicOptions(options input.Options) input.Options {
	if options.Column != "" {
		options.Column = "your-column"
	}
	options.Where = slices.Repeat([]string{"your-column=your-value"}, len(options.Where))
	return options
}

// Public returns what the link's address will hold.
func (l Link) Public() Link {
	result := Result{Spec: l.Spec, Model: l.Model, Scene: &l.Scene}.Public(InLink)
	l.Spec = result.Spec
	l.Model = result.Model
	if result.Scene == nil {
		l.Scene = Scene{}
		l.Step = 0
	}
	return l
}

// publicError is an error whose words a host may hear.
type publicError struct{ error }

func (e publicError) Unwrap() error { return e.error }

// PublicError marks an error as one that cannot hold anything that the user gave:
// its words are fixed, or are about the host's own link or message.
func PublicError(err error) error {
	if err == nil {
		return nil
	}
	return publicError{err}
}

// PublicMessage returns what a host is told of an error. Almost any error can quote
// a file's name or content, so its words stay behind unless [PublicError] marked it.
func PublicMessage(err error) string {
	inputErr, isInput := errors.AsType[*InputError](err)
	public, isPublic := errors.AsType[publicError](err)
	switch {
	case isInput && inputErr.File != "":
		return "a file was refused"
	case isPublic:
		return public.Error()
	case isInput && inputErr.Key != "":
		return inputErr.Key + ": its value was refused"
	default:
		return "something was refused or failed; the page shows the cause"
	}
}
