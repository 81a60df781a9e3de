// Package gradebook is the state of marking one class: its files, their marks, and the
// work that is under way. Package course decides every mark. This one knows no browser,
// and is not safe for concurrent use.
package gradebook

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"engram/engine"
	"engram/engine/course"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
)

// MostFiles limits the rows of the table.
const MostFiles = 500

// A Book is a class's hand-ins.
type Book struct {
	Threads int   // how many searches may be repeated at a time
	Memory  int64 // how many bytes they may need together

	workers call.Workers
	after   func(time.Duration, func())
	rules   course.Rules
	files   []*File
	marks   []course.Mark // one for each file, or nil if they must be worked out again
	stopped bool          // the visitor has pressed Stop
	reading *reading      // the examination under way, or nil
}

// A File is one row.
type File struct {
	Name  string         `json:"name"` // no other row has it
	Text  string         `json:"text"` // "" if it is of no use, or a reload could not keep it
	Hash  string         `json:"hash"` // of the text that was dropped
	Found course.Finding `json:"found"`

	job *job // the repeat of its search, or nil
}

// New returns an empty book. after runs an action later, as an event of its own.
func New(workers call.Workers, after func(time.Duration, func())) *Book {
	return &Book{Threads: 1, workers: workers, after: after}
}

// Add adds a file and starts to mark it. The same file a second time is no copy, and is
// ignored. fault, if not nil, is why the browser has no text for it.
func (b *Book) Add(name, text string, fault error) error {
	file := &File{Name: name, Text: text, Hash: fmt.Sprintf("%x", sha256.Sum256([]byte(text)))}
	switch {
	case fault != nil:
		file.Found = course.Unread(fault)
	case len(text) > engine.MaxFileBytes:
		file.Found = course.Unread(engine.ErrFileTooLarge)
		file.Text = ""
	case text == "":
		file.Found = course.Unread(course.ErrEmpty)
	}
	b.stopped = false
	b.marks = nil
	for number := 2; b.named(file.Name) != nil; number++ {
		if known := b.named(file.Name); known.Hash == file.Hash {
			if known.Text == "" {
				known.Text = file.Text
			}
			return nil
		}
		file.Name = fmt.Sprintf("%s (%d)", name, number)
	}
	if len(b.files) == MostFiles {
		return fmt.Errorf("the page marks at most %d files at a time; engram verify takes more", MostFiles)
	}
	b.files = append(b.files, file)
	return nil
}

// named returns nil if no row has the name.
func (b *Book) named(name string) *File {
	at := slices.IndexFunc(b.files, func(file *File) bool { return file.Name == name })
	if at < 0 {
		return nil
	}
	return b.files[at]
}

// Remove takes a file's row out of the table.
func (b *Book) Remove(file *File) {
	b.abandon(file)
	b.files = slices.DeleteFunc(b.files, func(other *File) bool { return other == file })
	b.marks = nil
}

// Clear takes every row out.
func (b *Book) Clear() {
	b.Stop()
	b.files = nil
	b.marks = nil
}

// Files returns the rows, in the order in which they were dropped.
func (b *Book) Files() []*File { return b.files }

// Marks returns the mark of each of [Book.Files].
func (b *Book) Marks() []course.Mark {
	if b.marks != nil {
		return b.marks
	}
	names := make([]string, len(b.files))
	findings := make([]course.Finding, len(b.files))
	for i, file := range b.files {
		names[i] = file.Name
		findings[i] = file.Found
	}
	b.marks = course.Marks(names, findings)
	return b.marks
}

// Rules returns those that the files are marked by.
func (b *Book) Rules() course.Rules { return b.rules }

// Link returns the fragment of the challenge, or "" if there is none.
func (b *Book) Link() string {
	if b.rules.Challenge == nil {
		return ""
	}
	return b.rules.Challenge.Fragment()
}

// MarkBy marks every file again, by some rules.
func (b *Book) MarkBy(rules course.Rules) {
	b.Stop()
	b.rules = rules
	for _, file := range b.files {
		if file.Text != "" || file.Found.Mark.Status != course.Unreadable {
			file.Found = course.Finding{Private: file.Found.Private, ModelHash: file.Found.ModelHash}
		}
	}
	b.marks = nil
	b.Resume()
}

// Missing reports whether the file must be dropped again before it can be marked.
func (f *File) Missing() bool { return f.Found.Mark.Status == "" && f.Text == "" }

func (f *File) isDue() bool { return f.Found.Mark.Status == "" && !f.Missing() }

// State tells how far marking has come.
func (b *Book) State() activity.State {
	switch {
	case len(b.files) == 0:
		return activity.Ready
	case !slices.ContainsFunc(b.files, (*File).isDue):
		return activity.Done
	case b.stopped:
		return activity.Paused
	default:
		return activity.Running
	}
}

// Done returns the share of the files that are marked, from 0 to 1.
func (b *Book) Done() float64 {
	done := 0.0
	for _, file := range b.files {
		if share, underWay := file.Repeating(); underWay {
			done += share
		} else if !file.isDue() {
			done++
		}
	}
	return done / float64(max(len(b.files), 1))
}
