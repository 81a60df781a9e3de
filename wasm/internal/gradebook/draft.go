package gradebook

import "engram/engine/course"

// mostStoredBytes limits the files that a draft keeps. A tab can store about 5 MB in all.
const mostStoredBytes = 2 << 20

// Draft is what a book keeps over a reload. It can be stored as JSON.
type Draft struct {
	Rules   course.Rules `json:"rules"`
	Stopped bool         `json:"stopped"`
	Files   []File       `json:"files"`
}

// Draft returns every mark, and as many of the files as there is room for. It leaves out a
// run on private data, and the text of a file that is not yet known to be anything else.
func (b *Book) Draft() Draft {
	draft := Draft{Rules: b.rules, Stopped: b.stopped}
	room := mostStoredBytes
	for _, file := range b.files {
		if file.Found.Private {
			continue
		}
		kept := *file
		kept.Found.Search = nil // Examining the file gives it again.
		if file.Found.ModelHash == "" || len(file.Text) > room {
			kept.Text = ""
		}
		room -= len(kept.Text)
		draft.Files = append(draft.Files, kept)
	}
	return draft
}

// Restore opens the work of a draft.
func (b *Book) Restore(draft Draft) {
	b.Clear()
	b.rules = draft.Rules
	b.stopped = draft.Stopped
	for _, file := range draft.Files {
		b.files = append(b.files, &file)
	}
}
