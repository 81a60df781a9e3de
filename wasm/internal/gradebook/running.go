package gradebook

// This file takes the steps of [course.Rules.Verify] with web workers. One examines the
// files in turn, while the others repeat their searches.

import (
	"errors"

	"engram/engine"
	"engram/engine/course"
	"engram/engine/load"
	"engram/wasm/call"
)

// reading is a call of [call.Examine].
type reading struct {
	file *File // nil once the answer is no longer wanted
}

// job is the repeat of a search.
type job struct {
	steer func(call.Pace)
	bytes int64
	done  float64 // from 0 to 1
}

// Repeating returns how much of the file's search has been repeated, if that is under way.
func (f *File) Repeating() (share float64, underWay bool) {
	if f.job == nil {
		return 0, false
	}
	return f.job.done, true
}

// Update starts whatever is due, as far as there is room. Call it before each render.
func (b *Book) Update() {
	if b.stopped {
		return
	}
	for _, file := range b.files {
		switch {
		case !file.isDue() || file.job != nil:
		case file.Found.Search == nil && b.reading == nil:
			b.examine(file)
		case file.Found.Search != nil && b.hasRoomFor(file.Found.Search):
			b.repeat(file)
		}
	}
}

// Stop ends the work under way. The marks so far stay.
func (b *Book) Stop() {
	b.stopped = true
	for _, file := range b.files {
		b.abandon(file)
	}
}

// Resume goes on with the files that have no status.
func (b *Book) Resume() { b.stopped = false }

// abandon ends any work on a file at once, however costly its settings are.
func (b *Book) abandon(file *File) {
	if file.job != nil {
		file.job.steer(call.Abandon)
		file.job = nil
	}
	if b.reading != nil && b.reading.file == file {
		b.reading.file = nil
		if stopper, canStop := b.workers.(call.Stopper); canStop {
			stopper.Stop(call.Examine.Name)
		}
	}
}

func (b *Book) record(file *File, found course.Finding) {
	file.Found = found
	b.marks = nil
}

func (b *Book) giveUp(file *File) {
	b.abandon(file)
	b.record(file, b.rules.TooSlow(file.Found))
}

func (b *Book) examine(file *File) {
	started := &reading{file}
	b.reading = started
	b.after(b.rules.Time(), func() {
		if b.reading == started && started.file != nil {
			b.giveUp(file)
		}
	})
	handIn := call.HandIn{Text: file.Text, Rules: b.rules}
	call.Examine.Ask(b.workers, handIn, func(found course.Finding, err error) {
		b.reading = nil
		switch {
		case started.file == nil:
		case errors.Is(err, call.ErrStopped): // It will be asked again.
		case err != nil:
			b.record(file, course.Unread(err))
		default:
			b.record(file, found)
			if found.Mark.Status == course.Unreadable {
				file.Text = "" // No other rules would help, and it may be large.
			}
		}
	})
}

// hasRoomFor reports whether a search may start beside those under way. A lone one always may.
func (b *Book) hasRoomFor(search *course.Search) bool {
	jobs := 0
	var bytes int64
	for _, file := range b.files {
		if file.job != nil {
			jobs++
			bytes += file.job.bytes
		}
	}
	return jobs == 0 || jobs < b.Threads && bytes+load.Bytes(search.Spec) <= b.Memory
}

func (b *Book) repeat(file *File) {
	search := file.Found.Search
	started := &job{bytes: load.Bytes(search.Spec)}
	file.job = started
	if search.Timed {
		b.after(b.rules.Time(), func() {
			if file.job == started {
				b.giveUp(file)
			}
		})
	}
	onProgress := func(progress engine.Progress) {
		started.done = min(1, float64(progress.Evaluations)/float64(search.StopAt()))
	}
	onResult := func(result engine.Result, err error) {
		if file.job == started {
			file.job = nil
			b.record(file, file.Found.Conclude(result, err))
		}
	}
	order := call.Order{Subject: call.Subject{Spec: search.Spec, Data: search.Data}, StoppedAt: search.StopAt()}
	started.steer = b.workers.Search(order, 1, call.Full, onProgress, onResult)
}
