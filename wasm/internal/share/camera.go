package share

import (
	"encoding/base64"
	"fmt"

	"engram/engine/display"
	"engram/wasm/call"
	"engram/wasm/internal/device"
	"engram/wasm/internal/lab"
)

// pictureFiles has the kind of file for each format of picture.
var pictureFiles = map[call.Format]struct{ noun, ending, mediaType string }{
	call.StillFormat:  {"still", ".png", "image/png"},
	call.ReplayFormat: {"GIF", ".gif", "image/gif"},
	call.FilmFormat:   {"GIF", "-search.gif", "image/gif"},
}

// Camera has a worker make one picture at a time, and hands it to the visitor. It belongs to
// the page and not to a task, so a picture is finished wherever the visitor goes.
type Camera struct {
	Workers call.Workers
	Device  device.Device
	Started func()
	Notify  func(text string)
	Fail    func(error)

	job *pictureJob // nil unless a picture is being made
}

type pictureJob struct {
	noun     string
	progress float64
	stop     func()
}

// Shoot starts a picture in the page's present theme, unless one is under way.
func (c *Camera) Shoot(script lab.Script) {
	if c.job != nil {
		return
	}
	kind := pictureFiles[script.Format]
	name := FileName(script.Spec, kind.ending)
	script.Dark = c.Device.IsDark()

	job := &pictureJob{noun: kind.noun}
	c.job = job
	job.stop = c.Workers.Record(script.Script, func(share float64) { job.progress = share }, func(file string, err error) {
		if c.job != job {
			return // It was stopped.
		}
		c.job = nil
		if err != nil {
			c.Fail(fmt.Errorf("the %s could not be made: %w", kind.noun, err))
			return
		}
		c.Device.DownloadBinary(name, kind.mediaType, file)
		kilobytes := 1 + base64.StdEncoding.DecodedLen(len(file))/1000
		c.Notify("The " + kind.noun + " is ready: " + display.Count(kilobytes) + " KB.")
	})
	c.Started()
}

// Stop gives up the picture that is under way.
func (c *Camera) Stop() {
	if job := c.job; job != nil {
		c.job = nil
		job.stop()
	}
}

// Making says what is being made, or is "".
func (c *Camera) Making() string {
	if c.job == nil {
		return ""
	}
	return "Making a " + c.job.noun
}

// Progress returns the share of it that is done.
func (c *Camera) Progress() float64 {
	if c.job == nil {
		return 0
	}
	return c.job.progress
}
