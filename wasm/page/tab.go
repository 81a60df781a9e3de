//go:build js

package main

import (
	"sync"
	"time"

	"engram/wasm/internal/browser"
	"engram/wasm/internal/device"
	"engram/wasm/internal/host"
)

// tab implements [device.Device] in a browser.
type tab struct {
	later     func(action func()) // runs an action as an event
	hasCanvas bool                // until it proves unable to run
	// waiting is what must follow the next render: an element may not be there before it,
	// and a host that hears of a change expects to see it.
	waiting []func()
}

func (t *tab) afterRender(action func()) { t.waiting = append(t.waiting, action) }

func (t *tab) rendered() {
	for _, action := range t.waiting {
		action()
	}
	t.waiting = nil
}

func (t *tab) Address() string                       { return browser.Address() }
func (t *tab) SetAddress(fragment string, push bool) { browser.SetAddress(fragment, push) }
func (t *tab) Download(name, mediaType, text string) { browser.Download(name, mediaType, text) }
func (t *tab) HasCanvas() bool                       { return t.hasCanvas }
func (t *tab) Local() device.Storage                 { return browser.Local }
func (t *tab) Session() device.Storage               { return browser.Session }
func (t *tab) Traits() device.Traits                 { return traits() }
func (t *tab) ScrollToTop()                          { t.afterRender(browser.ScrollToTop) }
func (t *tab) Post(message host.Message)             { t.afterRender(func() { browser.Post(message) }) }
func (t *tab) Focus(selector string)                 { t.afterRender(func() { browser.Focus(selector) }) }

func (t *tab) IsDark() bool { return browser.IsDark() }

func (t *tab) DownloadBinary(name, mediaType, base64 string) {
	browser.DownloadBinary(name, mediaType, base64)
}

func (t *tab) SelectText(selector string, line, column int) {
	t.afterRender(func() { browser.SelectText(selector, line, column) })
}

func (t *tab) ScrollIntoView(selector string) {
	t.afterRender(func() { browser.ScrollIntoView(selector) })
}

func (t *tab) After(delay time.Duration, action func()) {
	time.AfterFunc(delay, func() { t.later(action) })
}

var traits = sync.OnceValue(func() device.Traits {
	return device.Traits{
		Cores: browser.Cores(), Memory: browser.Memory(), Framed: browser.Framed(),
		Returning: browser.Returning(), ReducedMotion: browser.PrefersStillness(), OwnLesson: browser.OwnLesson(),
	}
})
