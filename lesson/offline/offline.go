// Package offline puts a teacher's lesson into a copy of the playground's single file.
package offline

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"

	"engram/lesson"
)

// Mark is near the start of every file that [Build] makes.
const Mark = `<meta name="generator" content="engram lesson">`

var (
	//go:embed lesson.js
	script string
	//go:embed lesson.css
	style string
)

// title is the one thing that Build knows of the playground's file. It must come before the
// scripts that read the address.
var title = regexp.MustCompile(`<title>[^<]*</title>`)

// Build returns the playground, changed so that it opens on a lesson.
func Build(playground []byte, own lesson.Lesson) ([]byte, error) {
	place := title.FindIndex(playground)
	if place == nil {
		return nil, errors.New("the playground's file has no title")
	}
	own.Name = lesson.OwnName

	head := bytes.NewBufferString(Mark)
	fmt.Fprintf(head, "<title>%s · Engram</title>", html.EscapeString(own.Title))
	if err := errors.Join(writeData(head, lesson.ElementID, own), writeData(head, "lesson-images", own.Images)); err != nil {
		return nil, err
	}
	fmt.Fprintf(head, "<style>%s</style><script>%s</script>", style, script)
	return slices.Concat(playground[:place[0]], head.Bytes(), playground[place[1]:]), nil
}

// writeData writes an element that holds JSON. The encoder escapes every <, so no text can end the element.
func writeData(head *bytes.Buffer, id string, value any) error {
	text, err := json.Marshal(value)
	fmt.Fprintf(head, `<script type="application/json" id="%s">%s</script>`, id, text)
	return err
}
