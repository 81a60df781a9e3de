package engine

// A faulty table of a task or a method is a slip in the program, and would otherwise
// show only when some user chose that pair. So a catalogue is checked as it is built.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
)

// mustBeValid panics with the first fault of the catalogue, if it has one.
func (c *Catalogue) mustBeValid() {
	for i, each := range c.methods {
		if err := checkMethod(each.Info(), c.methods[:i]); err != nil {
			panic(fmt.Sprintf("engine: method %q: %v", each.Info().Name, err))
		}
	}
	names := c.taskNames()
	for i := range c.tasks {
		if err := c.checkTask(&c.tasks[i], names[:i]); err != nil {
			panic(fmt.Sprintf("engine: task %q: %v", names[i], err))
		}
	}
}

func checkMethod(info method.Info, earlier []method.Method) error {
	for _, other := range earlier {
		if other.Info().Name == info.Name && other.Info().Needs == info.Needs {
			return errors.New("another method has the same name and needs")
		}
	}
	return checkName(info.Name)
}

func (c *Catalogue) checkTask(definition *task.Definition, earlierNames []string) error {
	if err := checkName(definition.Name); err != nil {
		return err
	}
	if slices.Contains(earlierNames, definition.Name) {
		return errors.New("another task has the same name")
	}
	if definition.Capabilities == 0 {
		return errors.New("it offers no capability; see package task")
	}
	if err := checkKeys(definition.Params); err != nil {
		return err
	}
	if definition.DataKey != "" && !hasKey(definition.Params, definition.DataKey) {
		return fmt.Errorf("its DataKey %q is none of its keys", definition.DataKey)
	}

	suitable := c.methodsFor(definition.Info)
	names := methodNames(suitable)
	if !slices.Contains(names, definition.Method) {
		return fmt.Errorf("its default method %q is not among those that can attempt it, %v; "+
			"a method of your own must be added before the task", definition.Method, names)
	}
	for i, each := range suitable {
		for _, preset := range presetParam.Choices {
			if err := checkPair(definition, each, preset); err != nil {
				return fmt.Errorf("with method %s and preset %s: %w", names[i], preset, err)
			}
		}
	}
	return nil
}

// checkPair checks a method's table of keys, alone and joined with that of a task.
func checkPair(definition *task.Definition, chosen method.Method, preset string) error {
	var added []param.Param
	for _, p := range chosen.Params(definition.Info, preset) {
		if p.Kind == "" {
			continue // It only changes the default of one of the task's keys.
		}
		if hasKey(definition.Params, p.Key) {
			return fmt.Errorf("the task and the method both have the key %q", p.Key)
		}
		added = append(added, p)
	}
	if err := checkKeys(added); err != nil {
		return err
	}
	if !hasKey(added, method.BudgetKey) {
		return errors.New("the method's keys lack method.Budget")
	}

	spec := newSpec(nil, definition, chosen, preset)
	if err := spec.setKeys(nil); err != nil {
		return fmt.Errorf("a default is not valid: %w", err)
	}
	return nil
}

// checkKeys checks the rows of one table.
func checkKeys(params []param.Param) error {
	for i, p := range params {
		if err := checkName(p.Key); err != nil {
			return fmt.Errorf("the key %q: %w", p.Key, err)
		}
		switch {
		case isReserved(p.Key):
			return fmt.Errorf("the key %q is reserved for specs and links", p.Key)
		case hasKey(params[:i], p.Key):
			return fmt.Errorf("the key %q is listed twice", p.Key)
		case p.Kind == "":
			return fmt.Errorf("the key %q has no Kind", p.Key)
		}
	}
	return nil
}

// isReserved reports whether a key means something in every spec or link.
func isReserved(key string) bool {
	named := []string{
		"task", "method", presetParam.Key, seedParam.Key, dataHashKey, versionKey, digestKey, modelKey,
	}
	return slices.Contains(named, key) || hasKey(pageParams, key) || hasKey(sceneParams, key)
}

// checkName refuses a name that cannot be typed in a link or a command as it stands.
func checkName(name string) error {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-"
	if name == "" || name[0] == '-' || strings.Trim(name, allowed) != "" {
		return errors.New("a name has only lower-case letters, digits and hyphens, and begins with a letter or digit")
	}
	return nil
}
