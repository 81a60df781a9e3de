// Package lesson describes a lesson: a few parts of text, each beside a live demo. Beneath it,
// package markdown reads one from the text that its author wrote, and package offline puts one
// into a copy of the playground.
package lesson

const (
	// OwnName is the name of the lesson that a teacher's file holds.
	OwnName = "own"
	// ElementID is that of the element which has that lesson as JSON.
	ElementID = "own-lesson"
)

// A Lesson is ready to show.
type Lesson struct {
	Name    string `json:"name"` // for the lesson key of a link
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Introduction is the summary as HTML, to stand above the first part. It may be "".
	Introduction string `json:"introduction,omitempty"`
	Parts        []Part `json:"parts"`
	// Images are data addresses. In the HTML an image has an empty src, and its place here as
	// data-image, since the page's program copies that HTML at every render.
	Images []string `json:"-"`
}

// A Part is one step of a lesson.
type Part struct {
	Title string `json:"title"`
	HTML  string `json:"html"`
	// Answer is HTML that stays folded until the reader asks for it. It may be "".
	Answer string `json:"answer,omitempty"`
	Demo   string `json:"demo"` // the keys of a link, or "" for a part that is only text
}
