package engine

// This file turns the text of a link into keys and back. It knows no task.

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/param"
)

const (
	versionKey   = "v"
	linkVersion  = 1
	maxLinkBytes = 1 << 20
)

// pageParams are the keys of [Link.Page].
var pageParams = []param.Param{
	{Key: "autorun", Kind: param.Choice, Choices: []string{"0", "1"}},
	{Key: "pace", Kind: param.Choice, Choices: []string{"watch", "full"}},
	{Key: "workers", Kind: param.Integer, Min: 1, Max: 64},
	{Key: "embed", Kind: param.Choice, Choices: []string{"0", "1"}},
	{Key: "hide", Kind: param.Text, Max: 500},
	{Key: "lock", Kind: param.Text, Max: 500},
	{Key: "challenge", Kind: param.Text, Max: 4000},
	{Key: "theme", Kind: param.Choice, Choices: []string{"light", "dark"}},
	{Key: "tab", Kind: param.Text, Max: 40},
	{Key: "focus", Kind: param.Text, Max: 40},
	{Key: "versus", Kind: param.Text, Max: 40},
	{Key: "example", Kind: param.Choice, Choices: []string{"paper"}},
	{Key: "screen", Kind: param.Text, Max: 40},
	{Key: "lesson", Kind: param.Text, Max: 40},
	{Key: "part", Kind: param.Integer, Min: 1, Max: 100},
}

// SplitLink reads an address, or its fragment alone. It returns the keys that
// steer the page, checked, and all others as they were typed.
func SplitLink(address string) (keys, page map[string]string, err error) {
	if len(address) > maxLinkBytes {
		return nil, nil, input.Errorf("the link is longer than the limit of %s characters", display.Count(maxLinkBytes))
	}
	_, fragment, found := strings.Cut(address, "#")
	if !found {
		fragment = address
	}
	keys, err = decodePairs(strings.TrimSpace(fragment))
	if err != nil {
		return nil, nil, err
	}
	if err := takeVersion(keys); err != nil {
		return nil, nil, err
	}
	page, err = takeParams(keys, pageParams)
	if err != nil {
		return nil, nil, err
	}
	return keys, page, nil
}

// JoinLink is the reverse of [SplitLink]. It writes just the keys that it is given,
// with nothing private in them.
func JoinLink(keys, page map[string]string) string {
	all := map[string]string{}
	maps.Copy(all, publicKeys(keys))
	maps.Copy(all, page)
	order := []string{"screen", "lesson", "task", "method", "preset"}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if !slices.Contains(order, key) {
			order = append(order, key)
		}
	}
	return encodePairs(order, all)
}

// takeVersion removes any version from keys, and refuses one that this release cannot read.
func takeVersion(keys map[string]string) error {
	typed, given := keys[versionKey]
	if !given {
		return nil
	}
	delete(keys, versionKey)
	version, _ := strconv.Atoi(typed) // What is no number counts as 0.
	switch {
	case version > linkVersion:
		return input.KeyErrorf(versionKey, "the link has version %d, from a newer Engram; this release reads version %d",
			version, linkVersion)
	case version < 1:
		return input.KeyErrorf(versionKey, "%s is not a version", input.Quote(typed))
	}
	return nil
}

// takeParams removes from keys those that are in a table, and returns their canonical values.
func takeParams(keys map[string]string, params []param.Param) (map[string]string, error) {
	taken := map[string]string{}
	for _, p := range params {
		typed, given := keys[p.Key]
		if !given {
			continue
		}
		value, err := param.Canonical(p, typed)
		if err != nil {
			return nil, err
		}
		taken[p.Key] = value
		delete(keys, p.Key)
	}
	return taken, nil
}

// decodePairs reads text such as "task=majority&seed=2".
func decodePairs(fragment string) (map[string]string, error) {
	keys := map[string]string{}
	for pair := range strings.SplitSeq(fragment, "&") {
		if pair == "" {
			continue
		}
		key, escaped, _ := strings.Cut(pair, "=")
		value, err := url.QueryUnescape(escaped)
		if err != nil {
			return nil, input.Errorf("the link is cut off or damaged in %s", input.Quote(key))
		}
		if earlier, twice := keys[key]; twice && earlier != value {
			return nil, input.Errorf("the link gives %s twice", input.Quote(key))
		}
		keys[key] = value
	}
	return keys, nil
}

// encodePairs writes the version, and then each key in order that has a value.
func encodePairs(order []string, keys map[string]string) string {
	pairs := []string{versionKey + "=" + strconv.Itoa(linkVersion)}
	for _, key := range order {
		if keys[key] == "" {
			continue
		}
		// A comma is safe in a fragment, and lists are easier to read with it.
		value := strings.ReplaceAll(url.QueryEscape(keys[key]), "%2C", ",")
		pairs = append(pairs, url.QueryEscape(key)+"="+value)
	}
	return strings.Join(pairs, "&")
}
