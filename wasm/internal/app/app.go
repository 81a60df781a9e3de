// Package app is the state of the whole page: which screen is on show, the address, the
// talk with a host, and the work that is kept over a reload. It reaches the browser only
// through a [device.Device], so native tests can drive it. It is not safe for concurrent use.
//
// State goes one way round. An event calls a method. [App.Update] then asks the workers
// for whatever is missing. Views only read.
package app

import (
	"time"

	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/device"
	"engram/wasm/internal/host"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/recent"
	"engram/wasm/internal/request"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/share"
)

// noticeTime is how long a passing word shows.
const noticeTime = 4 * time.Second

// App is the page. It implements [screen.Page].
type App struct {
	Recent    *recent.List
	Camera    *share.Camera
	Trouble   string // the last error, until the visitor does something else
	Notice    string // a passing word, such as "Copied."
	Dialog    string // the name of the open dialog, or ""
	OpenShare func() // opens the dialog that [App.Share] asks for; the shell sets it
	// Asking is the memory in bytes of a heavy run that a link asked for, while the visitor
	// has yet to agree to it. Otherwise it is 0.
	Asking int64

	device   device.Device
	workers  call.Workers
	requests *request.Cache
	panels   []panel.Kind
	kinds    []screen.Kind
	screens  []screen.Screen // one for each kind, or nil until it is needed; see [App.screenAt]

	current screen.Screen
	visit   screen.Visit
	opening request.Pending
	first   string // the address that the page was loaded with

	lastLab  *lab.Lab   // the one on show at the last update, or nil
	paused   []*lab.Lab // those whose searches the visitor has left behind
	unseen   bool       // the page is in a frame that is out of sight
	ordered  bool       // the host started the run, so it goes on out of sight
	orders   []order    // those that wait until something has opened
	postedAt time.Time  // of the last progress message
	notices  int        // counts them, so that the end of one leaves the next alone
}

// New returns the page, showing what the device's address says.
func New(d device.Device, workers call.Workers, screens []screen.Kind, panels []panel.Kind) *App {
	a := &App{
		Recent: recent.Open(d.Local()), device: d, workers: workers, requests: request.NewCache(workers),
		panels: panels, kinds: screens,
	}
	a.Camera = &share.Camera{Workers: workers, Device: d, Started: a.pictureStarted, Notify: a.Notify, Fail: a.Fail}
	a.screens = make([]screen.Screen, len(screens))
	a.start()
	d.Post(host.Ready())
	return a
}

// Update takes in the answers that have arrived, and asks for those that are missing. Call
// it after every event, and before each render.
func (a *App) Update() {
	a.opening.Poll()
	a.obeyWaitingOrders()
	for _, s := range a.screens {
		if background, ok := s.(screen.Background); ok && s != a.current {
			background.UpdateOffScreen()
		}
	}
	// A link's search starts before the panels ask for anything, since they leave the cores to it.
	if l := a.labOnShow(); l != nil {
		l.Threads = a.Threads()
		l.Update()
		if l.TakeAutorun() {
			a.Autorun()
		}
	}
	a.current.Update()
	a.followActivity()
	a.requests.Sweep()
}

// State is what the page is doing, as <html data-state> tells it.
func (a *App) State() activity.State {
	state := activity.Ready
	if running := a.current.Activity(); running != nil {
		state = running.State()
	}
	if a.Trouble != "" && state != activity.Running && state != activity.Paused {
		return activity.Failed
	}
	return state
}

// ScreenName returns that of the screen on show.
func (a *App) ScreenName() string {
	for i, s := range a.screens {
		if s != nil && s == a.current {
			return a.kinds[i].Name
		}
	}
	return ""
}

// Title returns that of the browser's tab.
func (a *App) Title() string {
	if title, _ := a.current.Heading(); title != "" {
		return title + " · Engram"
	}
	return "Engram: neural networks that remember"
}

// Fail implements [screen.Page]. The host is told too, as far as it may be.
func (a *App) Fail(err error) {
	a.Trouble = err.Error()
	a.device.Post(host.Error(err))
}

// Dismiss implements [screen.Page].
func (a *App) Dismiss() {
	a.Trouble = ""
	a.Asking = 0
}

// Notify shows a word for a few seconds.
func (a *App) Notify(text string) {
	a.notices++
	this := a.notices
	a.Notice = text
	a.device.After(noticeTime, func() {
		if a.notices == this {
			a.Notice = ""
		}
	})
}

// pictureStarted clears away whatever would cover the picture's progress.
func (a *App) pictureStarted() {
	a.Dialog = ""
	a.Notice = ""
}

// Device implements [screen.Page].
func (a *App) Device() device.Device { return a.device }

// Workers implements [screen.Page].
func (a *App) Workers() call.Workers { return a.workers }

// Requests implements [screen.Page].
func (a *App) Requests() *request.Cache { return a.requests }

// Opening implements [screen.Page].
func (a *App) Opening() *request.Pending { return &a.opening }

// Current implements [screen.Page].
func (a *App) Current() (screen.Screen, screen.Visit) { return a.current, a.visit }

// Tasks implements [screen.Page].
func (a *App) Tasks() screen.Tasks { return a.screenNamed(screen.Task).(screen.Tasks) }

// screenNamed returns nil if there is no such screen.
func (a *App) screenNamed(name string) screen.Screen {
	for i, kind := range a.kinds {
		if kind.Name == name {
			return a.screenAt(i)
		}
	}
	return nil
}

// screenAt returns the screen of a kind. It makes one only now, since most visits need few, and
// making them all would slow the page's start.
func (a *App) screenAt(i int) screen.Screen {
	if a.screens[i] == nil {
		a.screens[i] = a.kinds[i].New(a)
	}
	return a.screens[i]
}

// Share implements [screen.Page].
func (a *App) Share() { a.OpenShare() }
