package course

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/param"
)

// The keys of a link that make it a challenge.
const (
	TextKey = "challenge"
	LockKey = "lock"
)

const (
	ancestorKey = "ancestor"
	seedKey     = "seed"
)

// A Challenge is a task that a teacher has set.
type Challenge struct {
	Text  string      // the assignment, in the teacher's words
	Spec  engine.Spec // the settings that a student starts from
	Locks engine.Locks
}

// New returns the challenge that locks some keys of a spec. It always locks the task, and
// the text of the teacher's own maze or world, since that text is the task.
func New(text string, spec engine.Spec, locked []string) (Challenge, error) {
	if spec.Private() {
		return Challenge{}, input.KeyErrorf(TextKey,
			"your own series or sequences are private and no link holds them, so they cannot be a challenge")
	}
	for _, key := range locked {
		isParam := slices.ContainsFunc(spec.Catalogue().Params(), func(p param.Param) bool { return p.Key == key })
		switch {
		case key != "task" && key != "method" && !isParam:
			return Challenge{}, input.KeyErrorf(LockKey, "there is no key %s", input.Quote(key))
		case key == spec.DataKey() && spec.NeedsData():
			return Challenge{}, input.KeyErrorf(LockKey, "the link locks %s, and has none", key)
		}
	}
	always := []string{"task"}
	if spec.DataKey() != "" && !spec.NeedsData() {
		always = append(always, spec.DataKey())
	}
	locks := engine.LocksOf(spec, slices.Concat(always, locked))
	return Challenge{Text: strings.TrimSpace(text), Spec: spec, Locks: locks}, nil
}

// Of returns the challenge that some keys of a page make of a spec. One that has a text
// and no lock key locks ancestor.
func Of(spec engine.Spec, page map[string]string) (Challenge, error) {
	locked := strings.FieldsFunc(strings.ToLower(page[LockKey]), func(r rune) bool { return r == ',' || r == ' ' })
	if len(locked) == 0 && strings.TrimSpace(page[TextKey]) != "" {
		locked = []string{ancestorKey}
	}
	return New(page[TextKey], spec, locked)
}

// ParseLink reads the address of a challenge, or its fragment alone. Any link to a task will do.
func ParseLink(address string) (Challenge, error) {
	keys, page, err := engine.SplitLink(address)
	switch {
	case err != nil:
		return Challenge{}, err
	case page["screen"] == "compare":
		return Challenge{}, input.KeyErrorf("link", "is to a race, and not to a challenge")
	case keys["task"] == "":
		return Challenge{}, input.KeyErrorf("link", "%s names no task; copy the whole link", input.Quote(address))
	}
	link, err := engine.ParseLink(address)
	if err != nil {
		return Challenge{}, err
	}
	return Of(link.Spec, link.Page)
}

// UsualLocks returns the keys that make a class's results comparable: those of the task,
// the budget, and ancestor, by which a search could start from somebody else's answer.
func UsualLocks(spec engine.Spec) []string {
	keys := []string{ancestorKey, method.BudgetKey}
	for _, p := range spec.Params() {
		if p.World && p.Key != spec.DataKey() {
			keys = append(keys, p.Key)
		}
	}
	return keys
}

// OwnSeeds reports whether each student starts from a seed of their own.
func (c Challenge) OwnSeeds() bool {
	_, locked := c.Locks[seedKey]
	return !locked
}

// Options returns the keys of the challenge's link that steer the page.
func (c Challenge) Options() map[string]string {
	return map[string]string{TextKey: c.Text, LockKey: strings.Join(c.Locks.Keys(), ",")}
}

// Keys returns all the keys of the challenge's link. They spell out every setting, so
// that a later change of a default cannot change the assignment.
func (c Challenge) Keys() map[string]string {
	keys := c.Spec.Keys()
	if c.OwnSeeds() {
		delete(keys, seedKey)
	}
	maps.Copy(keys, c.Options())
	return keys
}

// Fragment returns what follows the # of the challenge's link. The sentence comes last, so
// that a link which is cut short loses that, where it shows, before any lock or setting.
func (c Challenge) Fragment() string {
	keys := c.Keys()
	delete(keys, TextKey)
	fragment := engine.JoinLink(keys, nil)
	if c.Text == "" {
		return fragment
	}
	return fragment + "&" + TextKey + "=" + url.QueryEscape(c.Text)
}

// Departure says in a sentence how a spec breaks the challenge's locks, or is "".
func (c Challenge) Departure(spec engine.Spec) string {
	key := c.Locks.Conflict(spec)
	if spec.Get("task") != c.Spec.Get("task") {
		key = "task"
	}
	want, _ := c.Locks.Value(spec, key)
	switch {
	case key == "":
		return ""
	case key == ancestorKey && spec.Get(key) == "":
		return "Its search did not start from the challenge's ancestor."
	case key == ancestorKey:
		return "Its search started from another model, and the challenge locks ancestor."
	case key == spec.DataKey():
		return "Its " + key + " is not the challenge's."
	default:
		return "Its " + key + " is " + shortValue(spec.Get(key)) + ", and the challenge's is " + shortValue(want) + "."
	}
}

// shortValue writes the value of a key in a sentence.
func shortValue(value string) string {
	const longest = 80
	if value == "" {
		return "unset"
	}
	return cut(value, longest)
}

// cut shortens a text to a number of characters, and an ellipsis.
func cut(text string, characters int) string {
	for offset := range text {
		if characters == 0 {
			return text[:offset] + "…"
		}
		characters--
	}
	return text
}
