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
		start, end, scrolled := locate(field.Get("value").String(), line, column)
		field.Call("focus")
		field.Call("setSelectionRange", start, end)
		field.Set("scrollTop", field.Get("scrollHeight").Float()*scrolled)
	})
}

// locate returns a selection in UTF-16 units, as JavaScript counts them, and the share
// of the text to scroll past so that two lines show above the selection.
func locate(text string, line, column int) (start, end int, scrolled float64) {
	lines := strings.SplitAfter(text, "\n")
	index := min(max(line, 1), len(lines)) - 1
	before := []rune(strings.Join(lines[:index], ""))
	selected := []rune(strings.TrimSuffix(lines[index], "\n"))
	if column > 0 {
		skipped := min(column-1, len(selected))
		before = append(before, selected[:skipped]...)
		selected = selected[skipped:min(column, len(selected))]
	}
	start = len(utf16.Encode(before))
	end = start + len(utf16.Encode(selected))
	return start, end, float64(index-2) / float64(len(lines))
}
