// Package site holds what the page is made of besides its programs: styles,
// scripts and trained examples.
package site

import (
	"embed"
	"encoding/json"
	"io/fs"

	"engram/engine"
)

//go:embed examples/*.json
var examples embed.FS

// Example returns the trained example that is nearest to a spec: one of its
// task, and of its method and preset where there is a choice. A file in
// examples is named for its task, with anything after a full stop.
func Example(spec engine.Spec) (example engine.Result, found bool) {
	names, _ := fs.Glob(examples, "examples/"+spec.Get("task")+".*json") // A task's name holds no pattern.
	best := -1
	for _, name := range names {
		text, _ := examples.ReadFile(name)
		var result engine.Result
		err := json.Unmarshal(text, &result) // engine.ParseResult would link the readers of files into the page.
		if err != nil || result.Stop == "" {
			continue
		}
		likeness := 0 // Each key counts for more than all those after it.
		for _, key := range []string{"method", "preset", "physics"} {
			likeness *= 2
			if result.Spec.Get(key) == spec.Get(key) {
				likeness++
			}
		}
		if likeness > best {
			example, best = result, likeness
		}
	}
	return example, best >= 0
}
