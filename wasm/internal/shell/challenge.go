package shell

import (
	"encoding/json"
	"slices"
	"strings"

	"engram/chart"
	"engram/engine"
	"engram/engine/course"
	"engram/engine/display"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/share"
)

// challengeKey is where a tab keeps the challenge that a teacher is writing.
const challengeKey = "engram.challenge.1"

// Challenge is the dialog in which a teacher makes the task on show an assignment.
type Challenge struct {
	*sending
	draft challengeDraft

	spec    engine.Spec
	refusal string // why the task can be no challenge, or ""
	link    string // "" until there is a sentence
	trial   string // the fragment of that link
	marking string // the fragment of its marking screen
	large   bool
}

// challengeDraft is what the teacher has typed and ticked.
type challengeDraft struct {
	Text  string          `json:"text"`
	Ticks map[string]bool `json:"ticks"` // only those that the teacher has set
}

// A lockGroup is some keys that can be locked, under a heading.
type lockGroup struct {
	Title string
	Keys  []lockable
}

type lockable struct{ Key, Value, Help string }

// isLong reports whether the key and its value need two columns of the dialog.
func (l lockable) isLong() bool { return len(l.Key)+len(l.Value) > 15 }

func (c *Challenge) begin() {
	c.large = false
	if c.draft.Ticks == nil {
		c.draft.Ticks = map[string]bool{}
		_ = json.Unmarshal([]byte(c.app.Device().Session().Get(challengeKey)), &c.draft) // There may be none.
	}
	c.app.Device().Focus("#challenge-text")
}

func (c *Challenge) update() {
	current, _ := c.app.Current()
	c.spec = current.Bench().Lab.Spec()
	c.refusal = ""
	c.link = ""
	var locked []string
	for _, group := range c.groups() {
		for _, each := range group.Keys {
			if c.locks(each.Key) {
				locked = append(locked, each.Key)
			}
		}
	}
	challenge, err := course.New(c.draft.Text, c.spec, locked)
	if err != nil {
		c.refusal = "Your own series or sequences are private, and no link holds them. So they cannot be a challenge."
		return
	}
	if challenge.Text != "" {
		c.trial = "#" + challenge.Fragment()
		c.link = c.site() + c.trial
		c.marking = "#" + engine.JoinLink(challenge.Keys(), screen.Options{"screen": screen.Marking})
	}
}

// groups lists the keys of the task and those of the search. The text of the teacher's own
// maze or world is always locked.
func (c *Challenge) groups() []lockGroup {
	world := lockGroup{Title: "Lock the task"}
	search := lockGroup{Title: "Lock the search", Keys: []lockable{
		{Key: "ancestor", Help: "No search may start from another model."},
		{Key: "method", Value: c.spec.Get("method"), Help: c.spec.Method().Summary},
	}}
	for _, p := range c.spec.Params() {
		each := lockable{p.Key, c.spec.Get(p.Key), p.Help}
		if p.IsFreeText() || len(each.Value) > longestValue {
			each.Value = ""
		}
		switch {
		case p.Key == "ancestor" || p.Key == c.spec.DataKey():
		case p.World:
			world.Keys = append(world.Keys, each)
		default:
			search.Keys = append(search.Keys, each)
		}
	}
	return []lockGroup{world, search}
}

// longestValue is that of a key that fits beside its tick box.
const longestValue = 24

func (c *Challenge) locks(key string) bool {
	if ticked, chosen := c.draft.Ticks[key]; chosen {
		return ticked
	}
	return slices.Contains(course.UsualLocks(c.spec), key)
}

// Lock ticks a key, or takes its tick away.
func (c *Challenge) Lock(key string, locked bool) {
	c.draft.Ticks[key] = locked
	c.keep()
}

// Write takes the teacher's sentence.
func (c *Challenge) Write(text string) {
	c.draft.Text = text
	c.keep()
}

// Link returns the challenge's address, or "" if there is none.
func (c *Challenge) Link() string { return c.link }

func (c *Challenge) keep() {
	text, _ := json.Marshal(c.draft) // It is plain data.
	c.app.Device().Session().Set(challengeKey, string(text))
}

// warning tells what the teacher may not have meant, or is "".
func (c *Challenge) warning() string {
	var warnings []string
	if c.locks("seed") {
		warnings = append(warnings, "With the seed locked, students with the same settings get the same model, and show as copies.")
	}
	if c.spec.Get("ancestor") != "" {
		warnings = append(warnings, "These settings start from a genome, which the link gives to every student.")
	}
	if len(c.link) > share.LongestLink {
		warnings = append(warnings, "The link has "+display.Count(len(c.link))+
			" characters. Mail and chats may cut it, so put it on a course page, and try it from there.")
	}
	return strings.Join(warnings, " ")
}

func (c *Challenge) drawCode(width float64) *chart.SVG { return figure.QR(c.link, width) }
