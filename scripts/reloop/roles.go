package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// A role is what a call to one of the runtime's functions means for the caller.
type role int

const (
	// panics marks a function that never returns. Go lets such a call run on into
	// the code after it. A browser would take that for a real path, and spend
	// registers on it.
	panics role = iota + 1
	// recovers marks the function at which a goroutine resumes after a recover.
	// It resumes before that call, whereas it resumes after any other.
	recovers
)

const deferReturn = "runtime.deferreturn"

var panicNames = regexp.MustCompile(`^runtime\.(gopanic|sigpanic|goPanic.*|` +
	`panic(divide|shift|dottype[EI]|nildottype|rangestate|makeslice.*|unsafe.*|wrap))$`)

// requiredNames are functions with a role that every Go program has.
var requiredNames = []string{deferReturn, "runtime.gopanic", "runtime.sigpanic", "runtime.panicdivide"}

// findRoles returns the role of each function that has one, by its index.
func findRoles(sections []section) (map[int]role, error) {
	names, err := functionNames(sections)
	if err != nil {
		return nil, err
	}
	roles := map[int]role{}
	var found []string
	for range names.number() {
		index := names.number()
		name := string(names.sized())
		switch {
		case name == deferReturn:
			roles[index] = recovers
		case panicNames.MatchString(name):
			roles[index] = panics
		default:
			continue
		}
		found = append(found, name)
	}
	for _, name := range requiredNames {
		if !slices.Contains(found, name) {
			return nil, fmt.Errorf("it has no function %s; has the runtime changed?", name)
		}
	}
	return roles, nil
}

// functionNames returns the part of the custom section "name" that lists each
// function's index and name.
func functionNames(sections []section) (reader, error) {
	const functionsPart = 1
	for _, s := range sections {
		if s.id == customSection && string(s.content.sized()) == "name" && s.content.byte() == functionsPart {
			return s.content.sized(), nil
		}
	}
	return nil, errors.New("it has no names; link it without -s")
}
