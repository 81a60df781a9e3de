package app

import (
	"strconv"

	"engram/wasm/internal/activity"
	"engram/wasm/internal/lab"
)

const (
	// heavyBytes is the memory above which a link must ask before it starts anything.
	heavyBytes = 200 << 20
	// usualMemory stands in for that of a device whose browser does not tell it.
	usualMemory = 4 << 30
	// usualThreads limits the workers that a link does not ask for.
	usualThreads = 8
)

// Threads implements [screen.Page]. One core is left for drawing, unless the link asks for it too.
func (a *App) Threads() int {
	cores := a.device.Traits().Cores
	if asked, err := strconv.Atoi(a.visit.Options["workers"]); err == nil {
		return min(asked, cores)
	}
	return min(max(cores-1, 1), usualThreads)
}

// Memory implements [screen.Page]. It is a quarter of the device's.
func (a *App) Memory() int64 {
	if memory := a.device.Traits().Memory; memory > 0 {
		return memory / 4
	}
	return usualMemory / 4
}

// Crowded reports whether a search at full speed has every core, or one of only two, so
// that whatever the page draws slows it down.
func (a *App) Crowded() bool {
	l := a.labOnShow()
	atFullSpeed := l != nil && l.State() == activity.Running && !l.Watching()
	return atFullSpeed && max(a.Threads(), 2) >= a.device.Traits().Cores
}

// Autorun implements [screen.Page].
func (a *App) Autorun() {
	next := a.current.Activity()
	isUnderWay := next.State() == activity.Running || next.State() == activity.Paused
	if bytes := next.Bytes(); bytes > heavyBytes && !isUnderWay {
		a.Asking = bytes
		return
	}
	next.Run()
}

// Agree runs what the visitor was asked about.
func (a *App) Agree() {
	if a.Asking > 0 {
		a.current.Activity().Run()
	}
}

// Starting implements [screen.Page]. A search that was left paused on another screen holds
// its workers and their memory, so it ends now, with its best so far.
func (a *App) Starting() {
	a.Dismiss()
	a.ordered = false
	for _, left := range a.paused {
		if left != a.labOnShow() {
			left.Stop()
		}
	}
	a.paused = nil
}

func (a *App) labOnShow() *lab.Lab {
	if b := a.current.Bench(); b != nil {
		return b.Lab
	}
	return nil
}

// followActivity pauses a search that the visitor has left, and rests what is on show while
// the page is out of sight.
func (a *App) followActivity() {
	if left := a.lastLab; left != nil && left != a.labOnShow() && left.Busy() {
		left.Pause()
		a.paused = append(a.paused, left)
	}
	a.lastLab = a.labOnShow()
	if running := a.current.Activity(); running != nil {
		running.Hold(a.unseen && !a.ordered)
	}
}

// See tells whether the page is in sight.
func (a *App) See(seen bool) { a.unseen = !seen && a.device.Traits().Framed }

// Unseen reports whether the page is in a frame that is out of sight.
func (a *App) Unseen() bool { return a.unseen }
