package task

// This file opens the link of a challenge. Each challenge has a desk of its own, so that
// nothing else that the student does in the tab can take their work away.

import (
	"maps"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/course"
	"engram/wasm/internal/screen"
)

// mostOwnSeed is the largest seed that a student is dealt. Two students with one seed get the
// same model, and would pass for copies. In a class of 300 that chance is under 1 in 2,000.
const mostOwnSeed = 99_999_999

// challengeOf returns the challenge that some options make of a spec, or nil if they make none.
func challengeOf(spec engine.Spec, options screen.Options) (*course.Challenge, error) {
	if strings.TrimSpace(options[course.TextKey]) == "" {
		return nil, nil
	}
	challenge, err := course.Of(spec, options)
	if err != nil {
		return nil, err
	}
	return &challenge, nil
}

// withChallenge returns a copy of some options with the text and all the locks of a challenge.
func withChallenge(options screen.Options, challenge *course.Challenge) screen.Options {
	changed := screen.Options{}
	maps.Copy(changed, options)
	delete(changed, course.TextKey)
	if challenge != nil {
		maps.Copy(changed, challenge.Options())
	}
	return changed
}

// resumeChallenge goes back to the student's work on a challenge, and reports whether there is any.
func (c *Task) resumeChallenge(visit screen.Visit, linked course.Challenge) bool {
	d := c.deskOfChallenge(linked)
	if d == nil {
		return false
	}
	isTeachersLink := visit.Arrival != screen.ByHistory && d.challenge.Fragment() == linked.Fragment()
	if visit.Address != d.address && !isTeachersLink {
		spec := linked.Spec
		if !c.hasOwnSeed(visit) {
			spec = withSeed(spec, d.Lab.Spec().Get("seed"))
		}
		d.Lab.Revisit(spec)
	}
	visit.Options = withChallenge(visit.Options, d.challenge)
	c.enter(d, visit)
	c.page.Rewrite(false)
	return true
}

// deskOfChallenge returns nil if the student has not been to a challenge. The address follows
// their settings, so a challenge is known by its text and its locks.
func (c *Task) deskOfChallenge(linked course.Challenge) *desk {
	for _, name := range slices.Sorted(maps.Keys(c.desks)) {
		own := c.desks[name].challenge
		if own != nil && maps.Equal(own.Options(), linked.Options()) && own.Departure(linked.Spec) == "" {
			return c.desks[name]
		}
	}
	return nil
}

// hasOwnSeed reports whether the seed in an address is the student's, as after Back or a
// reload. A frame may have gone back to the teacher's link instead.
func (c *Task) hasOwnSeed(visit screen.Visit) bool {
	return visit.Arrival == screen.ByHistory && visit.Keys["seed"] != "" && !c.page.Device().Traits().Framed
}

func withSeed(spec engine.Spec, seed string) engine.Spec {
	seeded, _ := spec.With(map[string]string{"seed": seed}) // Every seed suits every spec.
	return seeded
}
