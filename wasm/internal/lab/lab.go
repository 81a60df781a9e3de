// Package lab is the state of one task: its settings, its search, the model on show and
// the playhead. It knows no browser, and is not safe for concurrent use.
//
// A handler calls a method. [Lab.Update] then asks the workers for whatever is missing,
// and views only read. The lab holds one [Model]. What is on show is derived from that
// model and the settings, as one [Shown], and every score and replay is derived from that.
package lab

import (
	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/request"
	"engram/wasm/internal/settings"
	"engram/wasm/internal/upload"
)

// Lab is one task, with everything that the visitor has done to it.
type Lab struct {
	Player
	Upload   upload.Upload
	Requests *request.Cache
	Workers  call.Workers
	Threads  int // how many workers a search gets

	events   Events
	settings settings.Settings
	data     string // the visitor's series or sequences in canonical form, or ""
	reading  request.Pending
	onceRead func()     // starts the search that was asked for during the reading, or is nil
	aside    *dataAside // see [Lab.TakeBackData]
	source   Source
	// suited has the values that the reader gave for the keys that a file decides, such as the season.
	suited map[string]string

	model    *Model // nil if there is none yet
	opened   *Model // the one that a link or a file brought, or nil
	replaced *Model // see [Lab.Replaced]
	revision request.Pending
	noModel  string // what to say while there is none; see [Lab.updateMedian]

	shown  *Shown // nil if the model cannot be shown
	misfit error  // why the model cannot run in the world of the settings, or nil
	scores request.Answer[engine.Result]

	versus  string // see [Lab.Versus]
	rival   *Shown // that method's example in the world of rivalOf, or nil
	rivalOf *Shown

	search   *Search // the one under way or the last, or nil
	trace    *Trace  // the one under way or the last, or nil
	claimed  string  // the digest that a link's sender got with these settings, or ""
	autorun  bool    // a link asked for a search, which has not started yet
	watching bool    // searches go at the watching pace
	held     bool    // searches rest, since the page is out of sight
}

// Events are the lab's news for the page around it. None may be nil.
type Events struct {
	Started  func()
	Progress func(engine.Progress)
	Done     func(engine.Result)
	Error    func(error)
	// Changed tells that the visitor has changed the settings.
	// otherRecipe says that the method or the preset is another now.
	Changed func(otherRecipe bool)
	// Read tells that the upload has been read.
	Read func()
}

// New returns a lab that must first be given an [Opening].
func New(workers call.Workers, requests *request.Cache, events Events) *Lab {
	return &Lab{Workers: workers, Requests: requests, Threads: 1, events: events, watching: true}
}

// Update takes in the answers that have arrived, and asks for those that are missing.
// Call it before each render.
func (l *Lab) Update() {
	l.reading.Poll()
	l.revision.Poll()
	l.updateSource()
	l.updateMedian()
	l.updateRival()
	l.updateReplay()
	l.updateScores()
}

// Fail tells the visitor of an error.
func (l *Lab) Fail(err error) { l.events.Error(err) }

// Settings returns the keys as they were typed, with their faults and locks.
func (l *Lab) Settings() settings.Settings { return l.settings }

// Spec returns what the next search would run.
func (l *Lab) Spec() engine.Spec { return l.settings.Spec() }

// Locked reports whether the visitor may not change a key.
func (l *Lab) Locked(key string) bool { return l.settings.Locked(key) }
