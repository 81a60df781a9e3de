package task

import (
	"errors"
	"strings"
	"unicode"

	"github.com/vugu/vugu"

	"engram/engine"
	"engram/engine/course"
	"engram/engine/display"
	"engram/engine/method"
	"engram/wasm/internal/device"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/share"
)

// studentKey is where a tab stores the student's name. Other tabs do not get it, since a
// classroom's computers are shared.
const studentKey = "engram.student.1"

// HandIn is the dialog that saves the model on show under a student's name. It tells
// beforehand whatever would keep the file from being verified.
type HandIn struct {
	Name string // as typed

	device device.Device
	desk   *desk
	open   bool
	saved  string // the name of the file, once it has been saved
}

// Open opens the dialog.
func (c *HandIn) Open() {
	c.open = true
	c.saved = ""
	if c.Name == "" {
		c.Name = c.device.Session().Get(studentKey)
	}
	c.device.Focus("#student")
}

func (c *HandIn) close() { c.open = false }

// Type takes the student's name.
func (c *HandIn) Type(name string) {
	c.Name = name
	c.saved = ""
	c.device.Session().Set(studentKey, name)
}

// result returns what would be handed in, or why there is nothing yet.
func (c *HandIn) result() (engine.Result, error) {
	l := c.desk.Lab
	switch shown := l.Shown(); {
	case l.Busy():
		return engine.Result{}, errors.New("your search is still under way; hand in once it has ended")
	case shown == nil:
		return engine.Result{}, errors.New("there is no model yet; press Evolve first")
	case shown.Source.Origin == lab.Example || shown.Source.Origin == lab.Printed || shown.Source.Origin == lab.Linked:
		return engine.Result{}, errors.New("the model on show came with the page, and is not your own; press Evolve first")
	case l.Scores() == nil:
		return engine.Result{}, errors.New("the model on show has no scores yet")
	}
	result := *l.Scores()
	result.Scene = nil
	result.Student = strings.TrimSpace(c.Name)
	if budget := c.desk.challenge.Locks[method.BudgetKey]; result.Stop == "" && budget != "" {
		// No search made this model, so its budget is only that of the one it was edited from.
		result.Spec, _ = result.Spec.With(map[string]string{method.BudgetKey: budget}) // The link has checked it.
	}
	return result, nil
}

// preview is what the dialog says of the model on show. Each field may be "".
type preview struct{ summary, effort, warning string }

func (c *HandIn) preview() preview {
	result, err := c.result()
	if err != nil {
		return preview{warning: "Not yet: " + err.Error() + "."}
	}
	p := preview{summary: result.Summary, effort: c.desk.Lab.Shown().Effort()}
	challenge := c.desk.challenge
	switch departure := challenge.Departure(result.Spec); {
	case departure != "":
		p.warning = "This model would be marked off-task. " + departure
	case result.Stop == "":
		p.warning = "No search ends in this model, in this world. Your teacher can score it, but cannot check where it came from."
	case result.Stop == method.StopInterrupted:
		p.warning = "This search was stopped early. Your teacher can score its model, but can verify only a search that ran to its end."
	case result.Evaluations > challenge.Spec.Budget():
		p.warning = "This search spent more than the challenge's " + display.Counted(challenge.Spec.Budget(), "evaluation") +
			", so your teacher may score its model without verifying it."
	}
	return p
}

func (c *HandIn) ready() bool {
	_, err := c.result()
	return err == nil && strings.TrimSpace(c.Name) != ""
}

// Save hands the student their file.
func (c *HandIn) Save() {
	if !c.ready() {
		return
	}
	result, _ := c.result()
	c.saved = fileName(result)
	share.Files{Lab: c.desk.Lab, Device: c.device}.SaveJSON(c.saved, result)
}

func (c *HandIn) saveOnEnter(event vugu.DOMEvent) {
	if event.PropString("key") == "Enter" && !event.PropBool("isComposing") {
		c.Save()
	}
}

func (c *HandIn) receipt() string {
	if c.saved == "" {
		return ""
	}
	return "Saved as " + c.saved + ". Now send that file to your teacher, unchanged."
}

func (c *HandIn) longestName() int { return course.MaxNameLength }

// fileName has the letters and digits of the student's name, which every file system takes.
func fileName(result engine.Result) string {
	const mostLetters = 50 // of up to four bytes each, in a name of at most 255
	isGap := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) }
	name := []rune(strings.Join(strings.FieldsFunc(result.Student, isGap), "-"))
	if len(name) == 0 {
		return share.FileName(result.Spec, ".json")
	}
	return "engram-" + result.Spec.Get("task") + "-" + string(name[:min(len(name), mostLetters)]) + ".json"
}
