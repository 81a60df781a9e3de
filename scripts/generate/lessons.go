package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"engram/lesson"
	"engram/lesson/markdown"
)

const lessonsFolder = "site/lessons"

// renderLessons returns the lessons as JSON. A file such as 2-counter.md has a lesson's place in
// the order, and then its name. Links use that name, so it never changes.
func renderLessons() ([]byte, error) {
	files, err := filepath.Glob(lessonsFolder + "/*.md")
	if err != nil {
		return nil, err
	}
	var lessons []lesson.Lesson
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		parsed, err := markdown.Parse(source, markdown.Options{})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		_, parsed.Name, _ = strings.Cut(strings.TrimSuffix(filepath.Base(file), ".md"), "-")
		parsed.Introduction = "" // The list of lessons has shown it already, as the summary.
		lessons = append(lessons, parsed)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "\t")
	err = encoder.Encode(lessons)
	return text.Bytes(), err
}
