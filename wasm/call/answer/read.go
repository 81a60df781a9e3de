package answer

import (
	"errors"
	"fmt"
	"slices"

	"engram/engine"
	"engram/engine/input"
	"engram/wasm/call"
)

// A pick is one choice of how to read a file, such as its column. A link does not hold
// the picks, only the hash of the data that they gave, so findHash searches for them.
//
// That search reads the file once for each set of picks. It stops after searchBytes in
// all, but tries no fewer sets than fewestTries, and no more than mostTries.
const (
	searchBytes = 16 << 20
	fewestTries = 12
	mostTries   = 500
)

// read reads a user's file with their picks, or with others if only those give the hash that is wanted.
func read(_ *Desk, source call.Source) (call.Reading, error) {
	plain := readWith(source, nil)
	picked := applyPicks(source, plain)
	if source.Hash == "" || picked.Hash() == source.Hash {
		return picked, nil
	}
	if found, ok := findHash(source, plain); ok {
		return found, nil
	}
	return picked, nil
}

// readWith reads the file once. A refusal is part of the reading, with the choices that may put it right.
func readWith(source call.Source, picks []call.Pick) call.Reading {
	options := source.Options(picks)
	found, err := engine.Builtin().ReadData(source.Task, source.Text, options)
	reading := call.Reading{Reading: found, Picks: picks, Options: options}
	if err == nil {
		return reading
	}
	reading.Reading = input.Reading{Choices: found.Choices}
	if !errors.As(err, &reading.Fault) {
		reading.Fault = &engine.InputError{Message: err.Error()}
	}
	return reading
}

// offers lists the picks that a reading's choices allow.
func offers(choices []input.Choice) (picks []call.Pick) {
	for _, choice := range choices {
		for _, value := range choice.Values {
			picks = append(picks, call.Pick{Option: choice.Option, Value: value})
		}
	}
	return picks
}

// applyPicks reads the file with those of the visitor's picks that it offers. One
// pick can bring another on offer, as a column can a decimal mark.
func applyPicks(source call.Source, reading call.Reading) call.Reading {
	for {
		offered := offers(reading.Choices)
		picks := slices.Clone(reading.Picks)
		for _, pick := range source.Picks {
			if slices.Contains(offered, pick) && !slices.Contains(picks, pick) {
				picks = append(picks, pick)
			}
		}
		if len(picks) == len(reading.Picks) {
			return reading
		}
		reading = readWith(source, picks)
	}
}

// findHash looks for the picks that give the source's hash, the fewest first.
func findHash(source call.Source, plain call.Reading) (found call.Reading, ok bool) {
	if plain.Hash() == source.Hash {
		return plain, true
	}
	tries := min(max(searchBytes/(len(source.Text)+1), fewestTries), mostTries)
	tried := map[string]bool{}
	queue := nextPicks(plain)
	for len(queue) > 0 && len(tried) < tries {
		picks := queue[0]
		queue = queue[1:]
		options := source.Options(picks)
		slices.Sort(options.Where)
		key := fmt.Sprintf("%q", options) // The same picks may come up in another order.
		if tried[key] {
			continue
		}
		tried[key] = true
		reading := readWith(source, picks)
		if reading.Hash() == source.Hash {
			return reading, true
		}
		queue = append(queue, nextPicks(reading)...)
	}
	return call.Reading{}, false
}

// nextPicks lists the sets of picks that have one more than a reading's. If the
// reader waits for a choice, only that one is worth making.
func nextPicks(reading call.Reading) (sets [][]call.Pick) {
	choices := reading.Choices
	unmade := slices.IndexFunc(choices, func(choice input.Choice) bool { return choice.Value == "" })
	if reading.Fault != nil && unmade >= 0 {
		choices = choices[unmade : unmade+1]
	}
	for _, pick := range offers(choices) {
		if !slices.ContainsFunc(reading.Picks, pick.Replaces) {
			sets = append(sets, call.AddPick(reading.Picks, pick))
		}
	}
	return sets
}
