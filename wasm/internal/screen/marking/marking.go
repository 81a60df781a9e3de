// Package marking is the screen on which a teacher drops a class's hand-ins, and gets their marks.
package marking

import (
	"encoding/json"
	"maps"
	"strings"

	"engram/engine"
	"engram/engine/course"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/gradebook"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/request"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/share"
)

// Kind describes the screen.
var Kind = screen.Kind{Name: screen.Marking, New: func(page screen.Page) screen.Screen {
	return &Marking{page: page, Book: gradebook.New(page.Workers(), page.Device().After)}
}}

// Marking is the screen.
type Marking struct {
	Book   *gradebook.Book
	Limits Limits
	page   screen.Page

	link      string // as typed
	linkFault string
}

// Open implements [screen.Screen]. The address is that of a challenge, with the key screen
// added. One with no challenge keeps the last.
func (c *Marking) Open(visit screen.Visit) error {
	if len(visit.Keys) > 0 {
		challenge, err := course.ParseLink(visit.Address)
		if err != nil {
			return err
		}
		c.setChallenge(&challenge)
	}
	c.showLink()
	// The challenge binds the students. It must not bind the teacher, who plays their files.
	visit.Options = maps.Clone(visit.Options)
	delete(visit.Options, course.TextKey)
	delete(visit.Options, course.LockKey)
	c.page.Enter(c, visit)
	c.page.Rewrite(false)
	return nil
}

// showLink puts the book's challenge in the field.
func (c *Marking) showLink() {
	c.link = ""
	c.linkFault = ""
	if fragment := c.Book.Link(); fragment != "" {
		c.link = share.Site(c.page.Device().Address()) + "#" + fragment
	}
}

// TypeLink takes the address of a challenge, or "" for none.
func (c *Marking) TypeLink(typed string) {
	c.link = typed
	c.linkFault = ""
	var challenge *course.Challenge
	if strings.TrimSpace(typed) != "" {
		parsed, err := course.ParseLink(typed)
		if err != nil {
			c.linkFault = err.Error()
			return
		}
		challenge = &parsed
	}
	c.setChallenge(challenge)
	c.page.Rewrite(false)
}

// setChallenge marks the files again, unless the challenge is the one that they were marked by.
func (c *Marking) setChallenge(challenge *course.Challenge) {
	fragment := ""
	if challenge != nil {
		fragment = challenge.Fragment()
	}
	if fragment != c.Book.Link() {
		rules := c.Book.Rules()
		rules.Challenge = challenge
		c.Book.MarkBy(rules)
	}
}

// MarkAgain marks every file by the limits that are typed.
func (c *Marking) MarkAgain() {
	if rules, err := c.Limits.apply(c.Book.Rules()); err == nil {
		c.Book.MarkBy(rules)
	}
}

// Update implements [screen.Screen]. Nothing is drawn here, so marking also gets the core
// that is otherwise left for that.
func (c *Marking) Update() {
	c.UpdateOffScreen()
	if _, visit := c.page.Current(); visit.Options["workers"] == "" {
		c.Book.Threads = min(c.Book.Threads+1, c.page.Device().Traits().Cores)
		c.Book.Update()
	}
}

// UpdateOffScreen implements [screen.Background]. Marking goes on while the teacher plays a model.
func (c *Marking) UpdateOffScreen() {
	c.Book.Threads = c.page.Threads()
	c.Book.Memory = c.page.Memory()
	c.Book.Update()
}

// Heading implements [screen.Screen].
func (c *Marking) Heading() (title, section string) { return "Marking", screen.Marking }

// Bench implements [screen.Screen].
func (c *Marking) Bench() *bench.Bench { return nil }

// Activity implements [screen.Screen].
func (c *Marking) Activity() screen.Activity { return work{c.Book} }

// work is a book's marking as a [screen.Activity].
type work struct{ *gradebook.Book }

func (w work) Run()         { w.Resume() }
func (w work) Pause()       { w.Stop() }
func (w work) Reset()       { w.Clear() }
func (w work) Hold(bool)    {} // The teacher is waiting for it, in sight or not.
func (w work) Bytes() int64 { return 0 }

// Keys implements [screen.Writer].
func (c *Marking) Keys() map[string]string {
	keys := map[string]string{}
	if challenge := c.Book.Rules().Challenge; challenge != nil {
		keys = challenge.Keys()
	}
	keys["screen"] = screen.Marking
	return keys
}

// Collect implements [screen.Collector].
func (c *Marking) Collect(file screen.File, fault error) {
	if err := c.Book.Add(file.Name, file.Text, fault); err != nil {
		c.page.Fail(lab.InFile(file.Name, err))
	}
}

// Play opens a file's model on its task's screen. The record of its search comes along
// only if it is verified, since the page would tell it as a fact.
func (c *Marking) Play(file *gradebook.File) {
	verified := file.Found.Mark.Status == course.Verified
	request.Await(c.page.Opening(), c.page.Requests(), call.Open, file.Text, func(opened call.Opened, err error) {
		if err != nil {
			c.page.Fail(lab.InFile(file.Name, err))
			return
		}
		result := opened.Result
		result.Scene = nil
		if !verified {
			result = result.WithoutSearch()
		}
		_, visit := c.page.Current()
		opening := lab.FromResult(result, lab.Saved, "")
		if opening.Model != nil {
			opening.Model.Name = whose(file.Found.Mark.Student, file.Name)
		}
		c.page.Tasks().Show(opening, visit.Options.Lasting(), visit.Address)
	})
}

// Export hands the teacher the table as CSV.
func (c *Marking) Export() {
	name := "engram-marks.csv"
	if challenge := c.Book.Rules().Challenge; challenge != nil {
		name = "engram-" + challenge.Spec.Get("task") + "-marks.csv"
	}
	call.ExportMarks.Ask(c.page.Workers(), c.Book.Marks(), func(text string, err error) {
		if err != nil {
			c.page.Fail(engine.PublicError(err))
			return
		}
		c.page.Device().Download(name, "text/csv", text)
	})
}

func (c *Marking) running() bool { return c.Book.State() == activity.Running }

func (c *Marking) stopOrGoOn() {
	if c.running() {
		c.Book.Stop()
	} else {
		c.Book.Resume()
	}
}

// Draft implements [screen.Keeper].
func (c *Marking) Draft() any { return c.Book.Draft() }

// Restore implements [screen.Keeper].
func (c *Marking) Restore(text json.RawMessage) {
	var draft gradebook.Draft
	if json.Unmarshal(text, &draft) == nil {
		c.Book.Restore(draft)
		c.Limits = limitsOf(c.Book.Rules())
	}
}
