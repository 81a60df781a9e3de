package task

import (
	"slices"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/request"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/settings"
	"engram/wasm/playback"
)

// Open implements [screen.Screen].
func (c *Task) Open(visit screen.Visit) error {
	link, err := engine.ParseLink(visit.Address)
	if err != nil {
		return err
	}
	opening, err := lab.FromLink(link)
	if err != nil {
		return err
	}
	challenge, err := challengeOf(link.Spec, visit.Options)
	switch {
	case err != nil:
		return err
	case challenge == nil && c.resume(visit, link, opening.Versus):
		return nil
	case challenge != nil && c.resumeChallenge(visit, *challenge):
		return nil
	case challenge != nil && challenge.OwnSeeds() && !c.hasOwnSeed(visit):
		opening.Spec = withSeed(opening.Spec, bench.RandomSeed(mostOwnSeed))
		opening.Claimed = ""
	}
	subject := call.Subject{Spec: link.Spec, Model: link.Model}
	if l := c.Lab(link.Spec.Get("task")); l != nil {
		subject.Data = l.DataFor(link.Spec)
	}
	if link.Model == nil || link.Spec.Private() && subject.Data == "" {
		c.follow(opening, visit)
		return nil
	}

	// A link's model replaces what is on show only once it is known to play.
	if current, _ := c.page.Current(); current == nil {
		c.start(lab.Opening{Spec: opening.Spec}, visit, "") // There must be something to stay on.
	}
	staging := call.Staging{Subject: subject, Scene: link.Scene}
	request.Await(c.page.Opening(), c.page.Requests(), call.Replay, staging, func(_ *playback.Replay, err error) {
		switch {
		case err == nil:
			c.follow(opening, visit)
		case link.Spec.Private():
			c.page.Fail(err)
		default:
			c.page.Fail(engine.PublicError(err)) // It is about the link alone.
		}
	})
	return nil
}

// resume goes back to the visitor's work on a task, if that is what a visit means, and
// reports whether it is.
func (c *Task) resume(visit screen.Visit, link engine.Link, versus string) bool {
	d := c.desks[link.Spec.Get("task")]
	if d == nil || !slices.Equal(d.Lab.Settings().LockedKeys(), visit.Options.List("lock")) {
		return false
	}
	onlySettings := link.Model == nil && link.Digest == "" && link.Step == 0 && lab.IsPlain(link.Scene) &&
		visit.Options["autorun"] != "1" && visit.Options["example"] == "" && (versus == "" || versus == d.Lab.Versus())
	clicksBack := visit.Arrival == screen.ByClick && visit.Address == d.address && visit.Options["autorun"] != "1"
	switch {
	case visit.Returns(d.address) || clicksBack:
		c.enter(d, visit)
	case visit.Arrival == screen.ByClick && onlySettings && len(visit.Keys) == 1:
		d.back = ""
		c.enter(d, visit)
		c.page.Rewrite(false)
	case visit.Arrival == screen.ByHistory && onlySettings && d.Lab.Settings().Conflict(link.Spec) == "":
		d.Lab.Revisit(link.Spec)
		c.enter(d, visit)
	default:
		return false
	}
	return true
}

// follow opens a link afresh. The address of a challenge then gets the student's own seed.
func (c *Task) follow(opening lab.Opening, visit screen.Visit) {
	c.start(opening, visit, "")
	if c.desk.challenge != nil {
		c.page.Rewrite(false)
	}
}

// start opens a task afresh, as a link's author made it.
func (c *Task) start(opening lab.Opening, visit screen.Visit, back string) {
	challenge, _ := challengeOf(opening.Spec, visit.Options) // A host may load a task that can be none.
	visit.Options = withChallenge(visit.Options, challenge)
	d := c.deskFor(opening.Spec.Get("task"), challenge)
	d.Lab.Open(opening, visit.Options.List("lock"))
	if pace := visit.Options["pace"]; pace != "" || opening.Autorun {
		d.Lab.SetWatching(pace == "watch")
	}
	d.Tab = visit.Options["tab"]
	d.Focus = visit.Options["focus"]
	d.back = back
	c.enter(d, visit)
}

func (c *Task) enter(d *desk, visit screen.Visit) {
	// A frame has no navigation, so a file or a button that leads to another task leaves a way back.
	current, left := c.page.Current()
	leavesTask := current == screen.Screen(c) && d != c.desk
	if leavesTask && visit.Options.Embedded() && visit.Arrival != screen.ByLink && visit.Address != c.desk.back {
		d.back = left.Address
	}
	d.Hidden = visit.Options.List("hide")
	c.desk = d
	c.HandIn.desk = d
	c.HandIn.close()
	c.options = visit.Options
	c.page.Enter(c, visit)
}

// Show implements [screen.Tasks].
func (c *Task) Show(opening lab.Opening, options screen.Options, back string) {
	c.start(opening, screen.Visit{Options: options}, back)
	c.page.Rewrite(true)
}

// goTo moves to a task as a click on its link does.
func (c *Task) goTo(task string) {
	_, current := c.page.Current()
	visit := screen.Visit{Keys: map[string]string{"task": task}, Options: current.Options.Lasting(), Arrival: screen.ByClick}
	visit.Address = engine.JoinLink(visit.Keys, visit.Options)
	c.page.Device().SetAddress(visit.Address, true)
	if err := c.Open(visit); err != nil {
		c.page.Fail(err)
	}
}

// Salvage implements [screen.Tasks].
func (c *Task) Salvage(visit screen.Visit) bool {
	salvaged, err := settings.Salvage(visit.Keys, visit.Options.List("lock"))
	if err != nil {
		return false
	}
	d := c.deskFor(salvaged.Spec().Get("task"), nil)
	d.Lab.OpenSettings(salvaged)
	if len(salvaged.FaultyKeys()) > 0 {
		d.Tab = "settings" // The fields show the faults.
	}
	c.enter(d, visit)
	return true
}
