package answer

import (
	"strings"

	"engram/engine/course"
	"engram/wasm/call"
)

func examine(_ *Desk, handIn call.HandIn) (course.Finding, error) {
	rules := course.Rules{Limit: handIn.Limit}
	if handIn.Link != "" {
		challenge, err := course.ParseLink(handIn.Link)
		if err != nil {
			return course.Finding{}, err
		}
		rules.Challenge = &challenge
	}
	return rules.Examine([]byte(handIn.Text)), nil
}

func exportMarks(_ *Desk, marks []course.Mark) (string, error) {
	var text strings.Builder
	err := course.WriteCSV(&text, marks)
	return text.String(), err
}
