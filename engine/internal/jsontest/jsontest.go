// Package jsontest helps tests to check that stored JSON survives being opened.
// Read [Losses] first.
package jsontest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
)

// ReadLines decodes each line of a JSON Lines file. An empty file fails the test.
func ReadLines[T any](t *testing.T, path string) []T {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var values []T
	for line := range bytes.Lines(text) {
		var value T
		if err := json.Unmarshal(line, &value); err != nil {
			t.Fatalf("%s, line %d: %v", path, len(values)+1, err)
		}
		values = append(values, value)
	}
	if len(values) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return values
}

// WantKept fails the test for each of the [Losses].
func WantKept(t *testing.T, stored json.RawMessage, opened any) {
	t.Helper()
	for _, loss := range Losses(t, stored, opened) {
		t.Error(loss)
	}
}

// Losses describes each value in stored that is missing or different when
// opened is written as JSON. An object may gain fields, since a later release
// may add them. A list must keep its length.
func Losses(t *testing.T, stored json.RawMessage, opened any) []string {
	t.Helper()
	return compare("", decoded(t, stored), decoded(t, opened))
}

// decoded returns a value as the maps, slices and scalars of its JSON.
func decoded(t *testing.T, value any) any {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	var tree any
	if err := json.Unmarshal(text, &tree); err != nil {
		t.Fatal(err)
	}
	return tree
}

// compare returns the losses within one value. path says where that value is.
func compare(path string, stored, opened any) (losses []string) {
	switch stored := stored.(type) {
	case map[string]any:
		object, _ := opened.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(stored)) {
			field, present := object[name]
			if present {
				losses = append(losses, compare(path+"."+name, stored[name], field)...)
			} else {
				losses = append(losses, path+"."+name+" is missing")
			}
		}
	case []any:
		list, _ := opened.([]any)
		if len(list) != len(stored) {
			return []string{fmt.Sprintf("%s has %d items, but %d were stored", path, len(list), len(stored))}
		}
		for i := range stored {
			losses = append(losses, compare(fmt.Sprintf("%s[%d]", path, i), stored[i], list[i])...)
		}
	default:
		if opened != stored {
			return []string{fmt.Sprintf("%s is %#v, but %#v was stored", path, opened, stored)}
		}
	}
	return losses
}
