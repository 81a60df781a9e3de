package main

import "regexp"

var (
	lineBreak = regexp.MustCompile(`>\s*\n\s*<`)
	// optionalFirst finds a parent's first child that may be absent.
	optionalFirst = regexp.MustCompile(`(<[a-z][a-z0-9-]*(?:'[^']*'|"[^"]*"|[^'">:]|\s:)*>)(<[a-zA-Z:0-9-]+(?:'[^']*'|"[^"]*"|[^'">])*?\svg-(?:if|for)=)`)
)

// tighten drops the line breaks between tags, each of which would be a node to
// build and compare at every render. It puts a space before a first child that
// may be absent: Vugu leaves a parent's old children alone when it has none.
func tighten(markup string) string {
	markup = lineBreak.ReplaceAllString(markup, "><")
	for optionalFirst.MatchString(markup) {
		markup = optionalFirst.ReplaceAllString(markup, "$1 $2")
	}
	return markup
}
