// Package task is the screen that shows any task. It keeps a bench for each task that the
// visitor has been to, so that their work there waits for them.
package task

import (
	"encoding/json"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/course"
	"engram/engine/task"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/settings"
	"engram/wasm/internal/share"
)

// Kind describes the screen.
var Kind = screen.Kind{
	Name: screen.Task,
	New: func(page screen.Page) screen.Screen {
		return &Task{page: page, desks: map[string]*desk{}, HandIn: HandIn{device: page.Device()}}
	},
}

// Task is the screen.
type Task struct {
	HandIn HandIn

	page    screen.Page
	desks   map[string]*desk // by the name of the task, or by the fragment of the challenge
	desk    *desk            // the one that is on show, or was last
	options screen.Options
}

// desk is the visitor's work on one task, or on one challenge.
type desk struct {
	*bench.Bench
	challenge *course.Challenge // as the student first opened it, or nil
	address   string            // the one that it was last on show at
	back      string            // the address of the race, the marks or the embedded demo that the visitor came from, or ""
}

// deskFor returns the desk of a task, or of a challenge if there is one. A new one's lab
// must be given an opening.
func (c *Task) deskFor(task string, challenge *course.Challenge) *desk {
	name := task
	if challenge != nil {
		name = challenge.Fragment()
	}
	if c.desks[name] == nil {
		d := &desk{Bench: c.page.NewBench(), challenge: challenge}
		d.Open = func(opening lab.Opening) { c.Show(opening, c.options.Lasting(), "") }
		if challenge != nil {
			d.MostSeed = mostOwnSeed
		}
		c.desks[name] = d
	}
	return c.desks[name]
}

// Update implements [screen.Screen].
func (c *Task) Update() {
	_, visit := c.page.Current()
	c.desk.address = visit.Address
	c.desk.Share = nil
	if !c.options.Embedded() {
		c.desk.Share = c.page.Share
	}
	c.desk.Update()
}

// Heading implements [screen.Screen].
func (c *Task) Heading() (title, section string) {
	return c.desk.Task().Title, string(c.desk.Task().Family)
}

// Bench implements [screen.Screen].
func (c *Task) Bench() *bench.Bench { return c.desk.Bench }

// Activity implements [screen.Screen].
func (c *Task) Activity() screen.Activity { return screen.Search{Lab: c.desk.Lab} }

// Lab implements [screen.Tasks].
func (c *Task) Lab(task string) *lab.Lab {
	if d := c.desks[task]; d != nil {
		return d.Lab
	}
	return nil
}

// Keys implements [screen.Writer].
func (c *Task) Keys() map[string]string {
	keys := settings.ShortKeys(c.desk.Lab.Spec())
	if versus := c.desk.Lab.Versus(); versus != "" {
		keys[lab.VersusKey] = versus
	}
	if challenge := c.desk.challenge; challenge != nil && challenge.Spec.NeedsData() {
		delete(keys, challenge.Spec.DataKey()) // In a link, the student's own maze or world would become the task.
	}
	return keys
}

// Offer implements [screen.Sharer].
func (c *Task) Offer(wish share.Wish) share.Offer {
	return share.OfLab(share.Files{Lab: c.desk.Lab, Device: c.page.Device()}, wish)
}

// Embedding implements [screen.Sharer].
func (c *Task) Embedding() (options screen.Options, hideable []string) {
	for _, group := range panel.AllGroups {
		hideable = append(hideable, group.Name)
	}
	return screen.Options{"hide": "pace,settings,inside,tools,curve,result", "tab": c.desk.Tab}, hideable
}

// deskDraft is what a desk keeps over a reload.
type deskDraft struct {
	Bench   bench.Draft `json:"bench"`
	Address string      `json:"address"`
	Back    string      `json:"back"`
}

// Draft implements [screen.Keeper].
func (c *Task) Draft() any {
	drafts := map[string]deskDraft{}
	for name, d := range c.desks {
		drafts[name] = deskDraft{d.Draft(), d.address, d.back}
	}
	return drafts
}

// Restore implements [screen.Keeper]. A desk that cannot be read is left out.
func (c *Task) Restore(draft json.RawMessage) {
	var drafts map[string]json.RawMessage
	if json.Unmarshal(draft, &drafts) != nil {
		return
	}
	for name, text := range drafts {
		task := name
		var challenge *course.Challenge
		if parsed, err := course.ParseLink(name); err == nil && parsed.Fragment() == name {
			task, challenge = parsed.Spec.Get("task"), &parsed
		}
		var saved deskDraft
		d := c.deskFor(task, challenge)
		if json.Unmarshal(text, &saved) != nil || d.Restore(saved.Bench) != nil || d.Task().Name != task {
			delete(c.desks, name)
			continue
		}
		d.address = saved.Address
		d.back = saved.Back
	}
}

func (c *Task) backLabel() string {
	switch {
	case strings.Contains(c.desk.back, "screen="+screen.Marking):
		return "← Back to the marks"
	case strings.Contains(c.desk.back, "screen="):
		return "← Back to the race"
	default:
		return "← Back to the demo"
	}
}

// assignment returns the teacher's sentence, or "" if the task on show is no challenge.
func (c *Task) assignment() string {
	if c.desk.challenge == nil {
		return ""
	}
	return c.desk.challenge.Text
}

// unframed returns the address at which a frame's visitor has the whole page.
func (c *Task) unframed() string {
	return "#" + engine.JoinLink(c.Keys(), withChallenge(screen.Options{}, c.desk.challenge))
}

// siblings returns the tasks of the same family, if the visitor may go to them.
func (c *Task) siblings() []task.Info {
	if c.options.Embedded() || c.desk.Lab.Locked("task") {
		return nil
	}
	family := c.desk.Task().Family
	return slices.DeleteFunc(engine.Builtin().Tasks(), func(info task.Info) bool { return info.Family != family })
}
