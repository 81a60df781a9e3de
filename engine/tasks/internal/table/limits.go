package table

import (
	"strings"

	"engram/engine/display"
	"engram/engine/input"
)

// Limits bound what [Read] takes on.
type Limits struct {
	Bytes int // a whole number of megabytes
	// Rows is the most rows of data. Read allows a few more for a title and a
	// header, so the caller makes the exact check, with [Limits.TooManyRows].
	Rows int
}

const (
	maxColumns = 2000
	spareRows  = 100 // allowed beside the data
)

// TooManyRows is the refusal of a table that passes the limit.
func (l Limits) TooManyRows() error {
	return input.Errorf("the file has more than the limit of %s rows", display.Count(l.Rows))
}

// check refuses a table that is too long or too wide before any cell is made.
func (l Limits) check(text string) error {
	number := 0
	rows := 0
	for line := range strings.Lines(text) {
		number++
		if strings.TrimLeft(line, separators+" \n") != "" {
			rows++
		}
		if rows > l.Rows+spareRows {
			return l.TooManyRows()
		}
		if len(line) < maxColumns {
			continue
		}
		for _, separator := range separators {
			if strings.Count(line, string(separator)) >= maxColumns {
				const message = "more than the limit of %s columns; give each step or case a row of its own"
				return input.LineErrorf(number, message, display.Count(maxColumns))
			}
		}
	}
	return nil
}
