package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/param"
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
			return input.Errorf("unknown option %s; options begin with two dashes", input.Quote("-"+letters))
		}
		return input.Errorf("unknown option %s%s", input.Quote(name), input.Suggest(strings.ToLower(name), names))
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return input.KeyErrorf(missing.GetFlag().Name, "a value is missing")
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if inputErr, ok := errors.AsType[*engine.InputError](err); ok {
			return inputErr
		}
		return input.KeyErrorf(invalid.GetFlag().Name, "%s is not a value that it takes", input.Quote(invalid.GetValue()))
	}
	return input.Errorf("%v", err)
}

// addKeyFlags gives a command a flag for every key of a spec. The map that it
// returns fills with those that the user gives, as typed.
func addKeyFlags(cmd *cobra.Command) map[string]string {
	keys := map[string]string{}
	params := append([]param.Param{
		{Key: "task", Help: "What to learn; engram list names the tasks."},
		{Key: "method", Help: "How to learn it; by default the method of the task's paper."},
	}, engine.Builtin().Params()...)
	for _, p := range params {
		cmd.Flags().Func(p.Key, p.Help, func(value string) error {
			keys[p.Key] = value
			return nil
		})
	}
	cmd.Flags().SortFlags = false
	return keys
}

// addWorkersFlag adds --workers. The variable keeps its value unless the user gives the flag.
func addWorkersFlag(cmd *cobra.Command, workers *int) {
	const usage = "Use `N` cores; by default all. It changes the speed and never the result."
	addCountFlag(cmd, workers, param.Param{Key: "workers", Kind: param.Integer, Min: 1, Max: maxWorkers, Help: usage})
}

// addCountFlag adds a flag for a key that is a whole number.
func addCountFlag(cmd *cobra.Command, count *int, key param.Param) {
	cmd.Flags().Func(key.Key, key.Help, func(typed string) error {
		value, err := param.Canonical(key, typed)
		if err == nil {
			*count = param.NewValues(map[string]string{key.Key: value}).Int(key.Key)
		}
		return err
	})
}
