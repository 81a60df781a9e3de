// Package input describes what users bring to Engram: the files that a task
// reads, and the errors that tell users what is wrong with their input.
package input

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error blames what the user gave, in words meant for them. Each field that does
// not apply is zero.
type Error struct {
	File    string // the file at fault
	Key     string // the key or option at fault
	Line    int    // the line of the file, or of the key's text, from 1
	Column  int    // the character of that line, from 1
	Message string // the cause, without any of the above
}

// Error writes the place and then the cause, as in "a.txt: maze: line 2, column 5: a second start".
func (e *Error) Error() string {
	var parts []string
	if e.File != "" {
		parts = append(parts, e.File)
	}
	if e.Key != "" {
		parts = append(parts, e.Key)
	}
	if e.Column > 0 {
		parts = append(parts, fmt.Sprintf("line %d, column %d", e.Line, e.Column))
	} else if e.Line > 0 {
		parts = append(parts, fmt.Sprintf("line %d", e.Line))
	}
	return strings.Join(append(parts, e.Message), ": ")
}

// Errorf returns an [Error] about a whole file, model or link.
func Errorf(format string, args ...any) error {
	return &Error{Message: fmt.Sprintf(format, args...)}
}

// KeyErrorf returns an [Error] about the value of a key.
func KeyErrorf(key, format string, args ...any) error {
	return &Error{Key: key, Message: fmt.Sprintf(format, args...)}
}

// LineErrorf returns an [Error] about one line of a file.
func LineErrorf(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Quote quotes a user's text for a message. The quotation is on one line, and is
// cut short after 40 characters.
func Quote(text string) string {
	const longest = 40
	characters := 0
	for offset := range text {
		if characters == longest {
			return strconv.Quote(text[:offset] + "…")
		}
		characters++
	}
	return strconv.Quote(text)
}

// Suggest returns `; did you mean "x"?` for the name that is nearest to a
// misspelt word. It returns "" if no name is near.
func Suggest(word string, names []string) string {
	nearest := ""
	tooFar := min(3, len(word)/3+1) + 1 // in letters added, removed or changed
	for _, name := range names {
		if len(word) > len(name)+tooFar {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, name); distance < tooFar && distance < len(name) {
			nearest = name
			tooFar = distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
