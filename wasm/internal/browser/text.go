package browser

import (
	"strings"
	"unicode/utf16"

	"github.com/vugu/vugu/js"
)

// SelectText focuses a text area whose lines do not wrap, and selects one
// character in it, or with column 0 a whole line. Both count from 1.
func SelectText(selector string, line, column int) {
	soon(selector, func(field js.Value) {
		start, end, above := locate(field.Get("value").String(), line, column)
		field.Call("focus")
		field.Call("setSelectionRange", start, end)
		field.Set("scrollTop", field.Get("scrollHeight").Float()*above)
	})
}

// locate returns a selection in UTF-16 units, and the share of the lines to scroll past.
func locate(text string, line, column int) (start, end int, above float64) {
	lines := strings.SplitAfter(text, "\n")
	at := min(max(line, 1), len(lines)) - 1
	chosen := []rune(strings.TrimSuffix(lines[at], "\n"))
	before := []rune(strings.Join(lines[:at], ""))
	if column > 0 {
		skipped := min(column-1, len(chosen))
		before, chosen = append(before, chosen[:skipped]...), chosen[skipped:min(column, len(chosen))]
	}
	start = len(utf16.Encode(before))
	return start, start + len(utf16.Encode(chosen)), float64(at-2) / float64(len(lines))
}
