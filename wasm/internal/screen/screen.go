// Package screen says what a screen must offer, and what the page offers it. The screens
// are in the folders beneath, and package parts lists them all.
//
// A screen is a struct with a .vugu file. It is made once and then kept, so the visitor
// finds it as they left it.
package screen

import (
	"encoding/json"

	"github.com/vugu/vugu"

	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/device"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/request"
	"engram/wasm/internal/share"
)

// The screens that a link leads to without a screen key.
const (
	Home = "home"
	Task = "task"
)

// Marking is the screen that marks the hand-ins of a challenge.
const Marking = "marking"

// HomeTask plays on the first screen.
const HomeTask = "t-maze-signal"

// Kind describes a screen.
type Kind struct {
	Name string // as a link's screen key and <html data-screen> have it
	New  func(page Page) Screen
	// OwnKeys are the keys of its links that no task or method has. A link may lock them too.
	OwnKeys []string
}

// Screen is a component that draws the screen. It may also implement the interfaces below.
type Screen interface {
	vugu.Builder
	// Open follows a link, and calls [Page.Enter] now or once a worker has answered. On an
	// error it leaves everything as it is.
	Open(visit Visit) error
	// Update is called before each render while the screen is on show.
	Update()
	// Heading returns the tab's title, and the section of the header that the screen is in.
	Heading() (title, section string)
	// Bench returns the bench on show, or nil.
	Bench() *bench.Bench
	// Activity returns what the host's orders go to, or nil.
	Activity() Activity
}

// A Keeper has work that a reload must not lose.
type Keeper interface {
	// Draft returns a value for encoding/json. It must hold nothing private.
	Draft() any
	Restore(draft json.RawMessage)
}

// A Background has work that goes on while another screen is on show.
type Background interface {
	// UpdateOffScreen is called in place of Update.
	UpdateOffScreen()
}

// A Writer has settings that the address follows.
type Writer interface {
	// Keys returns the keys of the address, apart from the page's lasting options.
	Keys() map[string]string
}

// A Sharer can be shared and embedded.
type Sharer interface {
	Offer(wish share.Wish) share.Offer
	// Embedding returns the options that a new frame starts with, and the names that it can hide.
	Embedding() (options Options, hideable []string)
}

// A Receiver takes files that the visitor drops or picks, whichever screen is on show.
type Receiver interface {
	// Receive reports whether a file was meant for it.
	Receive(file File) bool
}

// A Collector takes every file that the visitor drops or picks while it is on show.
type Collector interface {
	// Collect takes a file. fault, if not nil, is why the browser has no text for it.
	Collect(file File, fault error)
}

// Tasks is the screen that shows a task, as the page and the other screens need it.
type Tasks interface {
	Screen
	// Show opens what a link's author or a host gave, with the options' keys locked at its values.
	// back is the address of the screen that it came from, if the visitor may want to return there.
	Show(opening lab.Opening, options Options, back string)
	// Salvage opens what can be used of a link that was refused, and reports whether anything could.
	Salvage(visit Visit) bool
	// Lab returns that of a task, or nil if the visitor has not been to it.
	Lab(task string) *lab.Lab
}

// Activity is a search or a race.
type Activity interface {
	State() activity.State
	// Run starts or resumes it.
	Run()
	Pause()
	Reset()
	// Hold rests it while the page is out of sight.
	Hold(held bool)
	// Bytes estimates the memory that starting it would need.
	Bytes() int64
}

// Page is what the page does for its screens.
type Page interface {
	Device() device.Device
	Workers() call.Workers
	Requests() *request.Cache
	// NewBench returns a bench whose lab must first be given an opening.
	NewBench() *bench.Bench
	Tasks() Tasks

	// Current returns the screen on show, and the visit that it stands for. The screen is nil at first.
	Current() (Screen, Visit)
	// Enter puts a screen on show.
	Enter(screen Screen, visit Visit)
	// Rewrite has the address follow the screen's keys, as a new entry of the history if push is set.
	Rewrite(push bool)
	// Opening holds whatever waits for a worker before it can be shown. Going elsewhere cancels it.
	Opening() *request.Pending
	// OpenResult opens the text of a saved result for the visitor, and blames any fault on a name.
	OpenResult(name, text, back string)

	// Autorun runs the screen's activity for a link. If that is heavy, the visitor is asked first.
	Autorun()
	// Starting tells that the visitor starts an activity.
	Starting()
	// Threads returns how many workers an activity may use, and Memory how many bytes.
	Threads() int
	Memory() int64

	// Share opens the dialog with a link to what is on show.
	Share()
	// Fail shows an error, until Dismiss is called.
	Fail(err error)
	Dismiss()
}
