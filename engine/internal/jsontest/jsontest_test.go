package jsontest_test

import (
	"encoding/json"
	"strings"
	"testing"

	"engram/engine/internal/jsontest"
)

func TestOnlyAnAddedFieldIsNoLoss(t *testing.T) {
	const stored = `{"spec": {"k": 2}, "history": [1, 2], "test": null}`
	for opened, want := range map[string]string{
		`{"spec": {"k": 2.0, "new": 1}, "history": [1, 2], "test": null}`: "",
		`{"spec": {"k": "2"}, "history": [1, 2], "test": null}`:           `.spec.k is "2", but 2 was stored`,
		`{"spec": 7, "history": [1, 2], "test": null}`:                    ".spec.k is missing",
		`{"spec": {"k": 2}, "history": [1, 3], "test": null}`:             ".history[1] is 3, but 2 was stored",
		`{"spec": {"k": 2}, "history": [1, 2, 3], "test": null}`:          ".history has 3 items, but 2 were stored",
		`{"spec": {"k": 2}, "history": [1, 2]}`:                           ".test is missing",
	} {
		losses := jsontest.Losses(t, json.RawMessage(stored), json.RawMessage(opened))
		if got := strings.Join(losses, "; "); got != want {
			t.Errorf("%s: got %q, want %q", opened, got, want)
		}
	}
}
