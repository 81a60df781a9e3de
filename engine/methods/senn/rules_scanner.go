package senn

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"engram/engine/display"
	"engram/engine/input"
)

const (
	digits   = "0123456789"
	numerals = digits + "."
)

// A scanner reads the words and numbers of one line of rules. After its first
// error it finds nothing more to read, so its user need only check err at the end.
type scanner struct {
	rest string // what is left of the line
	line int    // the line's number, from 1
	err  error
}

// fail records an error, unless there already is one, and skips the rest of the line.
func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = input.LineErrorf(s.line, format, args...)
	}
	s.rest = ""
}

func (s *scanner) expected(what string) {
	if s.atEnd() {
		s.fail("expected %s at the end of the line", what)
	} else {
		s.fail("expected %s at %s", what, s.quoteRest())
	}
}

func (s *scanner) quoteRest() string { return input.Quote(strings.TrimSpace(s.rest)) }

// atEnd skips spaces, and reports whether that ends the line.
func (s *scanner) atEnd() bool {
	s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace)
	return s.rest == ""
}

// sees reports whether one of some characters comes next, after any spaces.
func (s *scanner) sees(characters string) bool {
	return !s.atEnd() && strings.IndexByte(characters, s.rest[0]) >= 0
}

// take reads the first of some words that comes next, and reports whether any did.
func (s *scanner) take(words ...string) bool {
	if s.atEnd() {
		return false
	}
	for _, word := range words {
		if rest, found := strings.CutPrefix(s.rest, word); found {
			s.rest = rest
			return true
		}
	}
	return false
}

// span reads the longest run of some characters.
func (s *scanner) span(characters string) string {
	before := s.rest
	s.rest = strings.TrimLeft(s.rest, characters)
	return before[:len(before)-len(s.rest)]
}

// sign reads any number of plus and minus signs, and returns 1 or −1.
func (s *scanner) sign() float32 {
	sign := float32(1)
	for s.sees("+-") {
		if s.rest[0] == '-' {
			sign = -sign
		}
		s.rest = s.rest[1:]
	}
	return sign
}

// number reads a signed number, whose magnitude must not exceed limit.
func (s *scanner) number(limit float32) float32 {
	sign := s.sign()
	if !s.sees(numerals) {
		s.expected("a number")
	}
	text := s.span(numerals)
	if strings.HasPrefix(s.rest, "e") {
		text += s.span("e")
		text += s.span("+-")
		text += s.span(digits)
	}
	magnitude, err := strconv.ParseFloat(text, 32)
	if errors.Is(err, strconv.ErrSyntax) {
		s.fail("%s is not a number", input.Quote(text))
	} else if float32(magnitude) > limit {
		s.fail("%s is beyond the limit of ±%s", input.Quote(text), display.Count(int(limit)))
	}
	return sign * float32(magnitude)
}
