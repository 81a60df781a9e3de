package widget

import (
	"strconv"

	"github.com/vugu/vugu"

	"engram/wasm/internal/browser"
)

// Fold is a section that stays folded, and unbuilt, until it is wanted.
type Fold struct {
	ID, Title   string
	Hidden      bool
	Open        *bool
	DefaultSlot vugu.Builder
}

// Dialog is a modal window with a title and a way out.
type Dialog struct {
	Title   string
	Notice  string // a passing word, such as "Copied."
	Wide    bool
	Close   func()
	Content vugu.Builder
}

// Transport is the buttons and the slider that move through numbered steps.
type Transport struct {
	Prefix  string     // starts the id of each control
	Subject string     // what plays, as in "the replay"
	Step    func() int // read at each press, since several may come between two renders
	Last    int
	Playing bool
	Seek    func(step int)
	Toggle  func()
}

// Snippet is text to take away. It can be selected too, since a frame may be denied the clipboard.
type Snippet struct{ ID, Label, Text string }

func (c *Snippet) rows() int { return min(1+len(c.Text)/70, 4) }

func (c *Snippet) copy() { browser.Copy(c.Text) }

// Numeral is a number to drag or to type.
type Numeral struct {
	ID, Label string
	Value     float32
	Reach     float64 // the slider runs from −Reach to Reach
	Set       func(text string)

	text   string // as typed
	typing bool
}

// shown keeps what is being typed, such as "-" or "0.", until the field is left.
func (c *Numeral) shown() string {
	if c.typing {
		return c.text
	}
	return strconv.FormatFloat(float64(c.Value), 'g', 4, 32)
}

func (c *Numeral) write(text string) {
	c.text = text
	c.typing = true
	c.Set(text)
}

func (c *Numeral) slide(text string) {
	c.typing = false
	c.Set(text)
}
