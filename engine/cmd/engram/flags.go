package main

import (
	"errors"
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

// addWorkersFlag adds --workers. The variable keeps its value unless the user gives the flag.
func addWorkersFlag(cmd *cobra.Command, workers *int) {
	const usage = "Use `N` cores; by default all. It changes the speed and never the result."
	param := engine.Param{Key: "workers", Kind: engine.Integer, Min: 1, Max: maxWorkers}
	cmd.Flags().Func("workers", usage, func(typed string) error {
		value, err := core.Canonical(param, typed)
		if err == nil {
			*workers = core.Values{"workers": value}.Int("workers")
		}
		return err
	})
}
