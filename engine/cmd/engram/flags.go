package main

import (
	"errors"
	"maps"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"engram/engine"
	"engram/engine/internal/core"
)

// maxWorkers is above the cores of any one machine.
const maxWorkers = 1024

// explainFlag words the errors of the flag parser as the engine words those of keys.
func explainFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		name := unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			return core.BadInput("unknown option %s; options begin with two dashes", core.Quote("-"+letters))
		}
		return core.BadInput("unknown option %s%s", core.Quote(name), core.Suggest(strings.ToLower(name), names))
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return core.BadKey(missing.GetFlag().Name, "a value is missing")
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if input, ok := errors.AsType[*engine.InputError](err); ok {
			return input
		}
		return core.BadKey(invalid.GetFlag().Name, "%s is not a value that it takes", core.Quote(invalid.GetValue()))
	}
	return core.BadInput("%v", err)
}

// addKeyFlags gives a command a flag for every key of a spec. The map that it
// returns fills with those that the user gives, as typed.
func addKeyFlags(cmd *cobra.Command) map[string]string {
	keys := map[string]string{}
	params := append([]engine.Param{
		{Key: "task", Help: "What to learn; engram list names the tasks."},
		{Key: "method", Help: "How to learn it; by default the method of the task's paper."},
	}, engine.Params()...)
	for _, p := range params {
		cmd.Flags().Func(p.Key, p.Help, func(value string) error {
			keys[p.Key] = value
			return nil
		})
	}
	cmd.Flags().SortFlags = false
	return keys
}

// addWorkersFlag adds --workers, which is 0 until the user gives it.
func addWorkersFlag(cmd *cobra.Command, workers *int) {
	cmd.Flags().Func("workers", "Use `N` cores; by default all. It changes the speed and never the result.", func(typed string) error {
		value, err := core.Canonical(engine.Param{Key: "workers", Kind: engine.Integer, Min: 1, Max: maxWorkers}, typed)
		if err == nil {
			*workers = core.Values{"workers": value}.Int("workers")
		}
		return err
	})
}

// specFlags are all the ways to describe a run.
type specFlags struct {
	given      map[string]string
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
		if keys, link, err = f.linkKeys(); err != nil {
			return nil, link, err
		}
	}
	maps.Copy(keys, f.given)
	if f.from != "" {
		if _, both := f.given["ancestor"]; both {
			return nil, link, core.BadKey("from", "cannot be given with --ancestor")
		}
		ancestor, err := readResult(f.from)
		if err != nil {
			return nil, link, err
		}
		if keys["ancestor"], err = compact(ancestor.Model); err != nil {
			return nil, link, err
		}
	}
	if _, given := keys["task"]; !given {
		return nil, link, core.BadKey("task", "is missing; give one with --task (engram list names them)")
	}
	return keys, link, nil
}

// linkKeys returns the keys that the link spells. Share spells out every
// default, and those give way if the flags choose another recipe.
func (f *specFlags) linkKeys() (map[string]string, engine.Link, error) {
	typed, page, err := engine.SplitLink(f.link)
	switch {
	case err != nil:
		return nil, engine.Link{}, err
	case page["screen"] == "compare":
		return nil, engine.Link{}, core.BadKey("link", "is to a race; open it, and Share gives its engram study command")
	case typed["task"] == "":
		return nil, engine.Link{}, core.BadKey("link", "%s names no task; copy the whole link, in quotes", core.Quote(f.link))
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
		if keys[p.Key] == p.Default && (changed("task") || !p.World && (changed("method") || changed("preset"))) {
			delete(keys, p.Key)
		}
	}
	return keys, link, nil
}
