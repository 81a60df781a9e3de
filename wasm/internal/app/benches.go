package app

import (
	"strings"
	"time"

	"engram/engine"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/host"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
)

// progressGap is the least time between two progress messages.
const progressGap = 100 * time.Millisecond

// NewBench implements [screen.Page].
func (a *App) NewBench() *bench.Bench {
	env := &panel.Env{Device: a.device, Recent: a.Recent, Camera: a.Camera}
	b := bench.New(env, a.panels)
	// A lab that is not on show has nothing to tell the visitor or the host.
	onShow := func() bool { return a.current != nil && a.current.Bench() == b }
	env.Lab = lab.New(a.workers, a.requests, lab.Events{
		Started: a.searchStarted,
		Error:   a.Fail,
		Read:    func() { a.uploadRead(b) },
		Changed: func(otherRecipe bool) {
			if onShow() {
				a.Dismiss()
				a.Rewrite(otherRecipe)
			}
		},
		Progress: func(progress engine.Progress) {
			if onShow() && progress.Evaluations > 0 && time.Since(a.postedAt) >= progressGap {
				a.postedAt = time.Now()
				a.device.Post(host.Progress(progress))
			}
		},
		Done: func(result engine.Result) {
			a.Recent.Add(result)
			if onShow() {
				a.device.Post(host.Done(result))
			}
		},
	})
	env.Lab.ReducedMotion = a.device.Traits().ReducedMotion
	return b
}

func (a *App) searchStarted() {
	a.Starting()
	a.postedAt = time.Time{}
	if strings.Contains("&"+a.visit.Address, "&model=") {
		a.Rewrite(false) // The link's model is about to leave the screen.
	}
}

// uploadRead tells of a file that cannot be used, where the panel that would tell is hidden.
func (a *App) uploadRead(b *bench.Bench) {
	l := b.Lab
	a.Dismiss()
	switch {
	case b.Panel("data") != nil:
	case l.Upload.Fault != nil:
		a.Fail(lab.InFile(l.Upload.Source(), l.Upload.Fault))
	case l.HasOtherData() && l.NeedsData():
		a.Fail(lab.InFile(l.Upload.Source(), &engine.InputError{Message: lab.OtherData}))
	}
}
