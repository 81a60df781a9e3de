package apptest

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"engram/wasm/internal/device"
	"engram/wasm/internal/host"
)

// Site is the address of the page, without its fragment.
const Site = "https://example.org/engram/"

// Device is a browser's tab in memory. It records what the page does to it.
type Device struct {
	Facts        device.Traits
	Dark         bool
	History      []string // the fragments of its entries; the last is the current one
	LocalStore   *Storage
	SessionStore *Storage

	Messages  []map[string]any // as the host receives them
	Downloads []Download
	Focused   string // the last selector that was given the focus

	timers []func()
}

// Download is a file that the visitor was handed.
type Download struct{ Name, MediaType, Text string }

// NewDevice returns a tab with empty storages, at an address's fragment.
func NewDevice(fragment string) *Device {
	return &Device{Facts: device.Traits{Cores: 2}, History: []string{fragment}, LocalStore: &Storage{}, SessionStore: &Storage{}}
}

// Fragment returns that of the current entry.
func (d *Device) Fragment() string { return d.History[len(d.History)-1] }

// Address implements [device.Device].
func (d *Device) Address() string { return Site + "#" + d.Fragment() }

// SetAddress implements [device.Device].
func (d *Device) SetAddress(fragment string, push bool) {
	if !push || d.Facts.Framed {
		d.History = d.History[:len(d.History)-1]
	}
	d.History = append(d.History, fragment)
}

// Post implements [device.Device].
func (d *Device) Post(message host.Message) {
	var fields map[string]any
	text, err := json.Marshal(message)
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	if err != nil {
		panic(err)
	}
	d.Messages = append(d.Messages, fields)
}

// Download implements [device.Device].
func (d *Device) Download(name, mediaType, text string) {
	d.Downloads = append(d.Downloads, Download{name, mediaType, text})
}

// DownloadBinary implements [device.Device].
func (d *Device) DownloadBinary(name, mediaType, encoded string) {
	file, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		panic(err)
	}
	d.Download(name, mediaType, string(file))
}

// IsDark implements [device.Device].
func (d *Device) IsDark() bool { return d.Dark }

// Focus implements [device.Device].
func (d *Device) Focus(selector string) { d.Focused = selector }

// SelectText implements [device.Device].
func (d *Device) SelectText(selector string, _, _ int) { d.Focused = selector }

// ScrollIntoView implements [device.Device]. There is nothing to scroll.
func (d *Device) ScrollIntoView(string) {}

// ScrollToTop implements [device.Device]. There is nothing to scroll.
func (d *Device) ScrollToTop() {}

// HasCanvas implements [device.Device].
func (d *Device) HasCanvas() bool { return true }

// After implements [device.Device]. No time passes in a test until it calls [Device.Elapse].
func (d *Device) After(_ time.Duration, action func()) { d.timers = append(d.timers, action) }

// Elapse lets every delay so far run out.
func (d *Device) Elapse() {
	due := d.timers
	d.timers = nil
	for _, action := range due {
		action()
	}
}

// Local implements [device.Device].
func (d *Device) Local() device.Storage { return d.LocalStore }

// Session implements [device.Device].
func (d *Device) Session() device.Storage { return d.SessionStore }

// Traits implements [device.Device].
func (d *Device) Traits() device.Traits { return d.Facts }

// Storage is a [device.Storage] in memory.
type Storage struct {
	Texts map[string]string
	Full  bool // it takes nothing more
}

// Get implements [device.Storage].
func (s *Storage) Get(key string) string { return s.Texts[key] }

// Set implements [device.Storage].
func (s *Storage) Set(key, text string) bool {
	if s.Texts == nil {
		s.Texts = map[string]string{}
	}
	if !s.Full {
		s.Texts[key] = text
	}
	return !s.Full
}

// Remove implements [device.Storage].
func (s *Storage) Remove(key string) { delete(s.Texts, key) }

// Keys implements [device.Storage].
func (s *Storage) Keys(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Texts)), func(key string) bool { return !strings.HasPrefix(key, prefix) })
}
