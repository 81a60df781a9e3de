package core

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// InputError blames what the user gave, in words meant for them. Each field that
// does not apply is zero.
type InputError struct {
	File    string // the file at fault
	Key     string // the key or option at fault
	Line    int    // the line of the file, or of the key's text, from 1
	Column  int    // the character of that line, from 1
	Message string // the cause, without any of the above
}

// Error writes the place and then the cause, as in "a.txt: maze: line 2, column 5: a second start".
func (e *InputError) Error() string {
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

// BadLine returns an [InputError] about one line of a file.
func BadLine(line int, format string, args ...any) error {
	return &InputError{Line: line, Message: fmt.Sprintf(format, args...)}
}

// BadKey returns an [InputError] about the value of a key.
func BadKey(key, format string, args ...any) error {
	return &InputError{Key: key, Message: fmt.Sprintf(format, args...)}
}

// BadInput returns an [InputError] about a file, a model or a link.
func BadInput(format string, args ...any) error { return BadKey("", format, args...) }

// Quote quotes a user's text for a message: on one line, and cut short.
func Quote(text string) string {
	const most = 40
	count := 0
	for at := range text {
		if count++; count > most {
			return strconv.Quote(text[:at] + "…")
		}
	}
	return strconv.Quote(text)
}

// Suggest returns `; did you mean "x"?` for the name nearest to a misspelt
// word, or "" if none is near.
func Suggest(word string, names []string) string {
	nearest, least := "", min(3, len(word)/3+1)+1
	for _, name := range names {
		if len(word) > len(name)+least {
			continue
		}
		if d := levenshtein.ComputeDistance(word, name); d < least && d < len(name) {
			nearest, least = name, d
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}

// Thousands writes a count with commas, as in 18,432.
func Thousands(n int) string {
	text := strconv.Itoa(n)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
