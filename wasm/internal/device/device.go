// Package device lists what the page's state may ask of the world outside. Package
// browser provides it in a browser, and package apptest in native tests.
package device

import (
	"time"

	"engram/wasm/internal/host"
)

// Device is a browser's tab, as the state sees it.
type Device interface {
	// Address returns the page's whole address.
	Address() string
	// SetAddress changes the address's fragment, as a new entry of the history if push is set.
	SetAddress(fragment string, push bool)
	// Post sends a message to the parent window.
	Post(message host.Message)
	// Download hands the visitor a file.
	Download(name, mediaType, text string)
	// DownloadBinary is Download for a file that is no text, and is given in base64.
	DownloadBinary(name, mediaType, base64 string)

	// Focus moves the focus to the element that a CSS selector finds.
	Focus(selector string)
	// SelectText selects a character in a text area, or with column 0 a line. Both count from 1.
	SelectText(selector string, line, column int)
	// ScrollIntoView brings the element that a CSS selector finds into view.
	ScrollIntoView(selector string)
	ScrollToTop()

	// HasCanvas reports whether the world can be drawn live, which needs WebGL 2.
	HasCanvas() bool
	// IsDark reports whether the page has its dark theme.
	IsDark() bool

	// After runs an action later, as an event of its own.
	After(delay time.Duration, action func())

	// Local is shared by all tabs, and outlasts them.
	Local() Storage
	// Session belongs to one tab, and outlasts a reload.
	Session() Storage

	Traits() Traits
}

// Traits are the facts about a device that stay as they are while the page is open.
type Traits struct {
	Cores         int
	Memory        int64 // in bytes, or 0 if it is unknown
	Framed        bool  // the page is in a frame
	Returning     bool  // the page was loaded by a reload, Back or Forward
	ReducedMotion bool  // the visitor wants nothing to move unasked
	// OwnLesson is the JSON of the lesson that engram lesson put into this page, or "".
	OwnLesson string
}

// Storage keeps texts by key. A browser may deny it, or it may be full.
type Storage interface {
	// Get returns "" for a key that has no text.
	Get(key string) string
	// Set reports whether the text was stored.
	Set(key, text string) bool
	Remove(key string)
	Keys(prefix string) []string
}
