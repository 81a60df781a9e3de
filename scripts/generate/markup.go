package main

import "regexp"

var lineBreak = regexp.MustCompile(`>\s*\n\s*<`)

// tighten drops the line breaks between tags, each of which would be a node to build and
// compare at every render.
func tighten(markup string) string { return lineBreak.ReplaceAllString(markup, "><") }
