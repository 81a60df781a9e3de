package methods_test

import (
	"strings"
	"testing"

	"engram/engine/internal/methodtest"
)

func TestAdviceIsGivenOnlyWhereNoSeedSucceeds(t *testing.T) {
	for keys, want := range map[string]string{
		"task=double-pole preset=paper physics=upright": "Try the quick preset, or hanging poles.",
		"task=double-pole rounds=1":                     "Set rounds to 0",
		"task=anbncn preset=paper":                      "Try the quick preset",
		"task=t-maze-signal method=feedforward":         "no memory",
		"task=double-pole method=feedforward":           "no memory",
		"task=three-branch method=neat":                 "Try method senn",
		"task=majority method=cma-es":                   "Try method senn",

		"task=double-pole preset=paper":                       "",
		"task=double-pole":                                    "",
		"task=double-pole rounds=1 physics=hanging":           "",
		"task=double-pole method=feedforward physics=hanging": "",
		"task=anbncn":                    "",
		"task=majority preset=paper":     "",
		"task=t-maze-signal method=neat": "",
	} {
		advice := methodtest.Spec(t, methodtest.Catalogue, keys, "").Notes().Advice
		if !strings.Contains(advice, want) || want == "" && advice != "" {
			t.Errorf("%s: the advice is %q, want %q", keys, advice, want)
		}
	}
}
