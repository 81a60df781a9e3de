package main

import (
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"engram/engine"
	"engram/engine/input"
)

// specFlags are all the ways to describe a run.
type specFlags struct {
	given      map[string]string // the keys given as flags, as typed
	link, from string
	data       dataFlags
}

func addSpecFlags(cmd *cobra.Command) *specFlags {
	f := &specFlags{}
	cmd.Flags().StringVar(&f.link, "link", "", "Take the keys from a shared `URL`; other flags override them.")
	cmd.Flags().StringVar(&f.from, "from", "", "Start from the model saved in `FILE`, as the key ancestor does.")
	f.data.add(cmd)
	f.given = addKeyFlags(cmd)
	return f
}

// inputs returns the paths of the files that the flags read. One that was not given is empty.
func (f *specFlags) inputs() []string { return []string{f.from, f.data.path} }

// keys merges the link, the ancestor's file and the flags. It also returns the
// link, which is zero if there is none.
func (f *specFlags) keys() (keys map[string]string, link engine.Link, err error) {
	keys = map[string]string{}
	if f.link != "" {
		keys, link, err = f.linkKeys()
		if err != nil {
			return nil, link, err
		}
	}
	maps.Copy(keys, f.given)
	if f.from != "" {
		if _, both := f.given["ancestor"]; both {
			return nil, link, input.KeyErrorf("from", "cannot be given with --ancestor")
		}
		ancestor, err := readResult(f.from)
		if err != nil {
			return nil, link, err
		}
		keys["ancestor"], err = compactJSON(ancestor.Model)
		if err != nil {
			return nil, link, err
		}
	}
	if _, given := keys["task"]; !given {
		return nil, link, input.KeyErrorf("task", "is missing; give one with --task (engram list names them)")
	}
	return keys, link, nil
}

// linkKeys returns the keys that the link gives. A link from Share lists every key,
// so those at their defaults are dropped where the flags choose another task, method
// or preset, which has defaults of its own.
func (f *specFlags) linkKeys() (map[string]string, engine.Link, error) {
	typed, page, err := engine.SplitLink(f.link)
	switch {
	case err != nil:
		return nil, engine.Link{}, err
	case page["screen"] == "compare":
		return nil, engine.Link{}, input.KeyErrorf("link",
			"is to a race; open it, and Share gives its engram study command")
	case typed["task"] == "":
		return nil, engine.Link{}, input.KeyErrorf("link", "%s names no task; copy the whole link, in quotes",
			input.Quote(f.link))
	}
	link, err := engine.ParseLink(f.link)
	if err != nil {
		return nil, link, err
	}
	changed := func(key string) bool {
		return f.given[key] != "" && !strings.EqualFold(f.given[key], link.Spec.Get(key))
	}
	keys := link.Spec.Keys()
	maps.DeleteFunc(keys, func(key, _ string) bool { return typed[key] == "" })
	for _, p := range link.Spec.Params() {
		hasNewDefault := changed("task") || !p.World && (changed("method") || changed("preset"))
		if hasNewDefault && keys[p.Key] == p.Default {
			delete(keys, p.Key)
		}
	}
	return keys, link, nil
}
