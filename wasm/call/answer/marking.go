package answer

import (
	"strings"

	"engram/engine/course"
	"engram/wasm/call"
)

func examine(_ *Desk, handIn call.HandIn) (course.Finding, error) {
	return handIn.Rules.Examine([]byte(handIn.Text)), nil
}

func exportMarks(_ *Desk, marks []course.Mark) (string, error) {
	var text strings.Builder
	err := course.WriteCSV(&text, marks)
	return text.String(), err
}
