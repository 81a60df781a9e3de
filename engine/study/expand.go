package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/param"
)

// Expand returns a setting for each pair of a task and a method, where both
// keys may be lists separated by commas. It leaves out a method that cannot
// attempt a task, and gives a key only to the settings that have it; the notes
// say so. A task, method or key that no setting takes is an error.
//
// data returns the user's own data for a task that needs some. If it is nil,
// the settings have no data.
func Expand(
	keys map[string]string, data func(task string) (string, error),
) (settings []engine.Spec, notes []string, err error) {
	return ExpandIn(engine.Builtin(), keys, data)
}

// ExpandIn is [Expand] for the tasks and methods of any catalogue.
func ExpandIn(
	catalogue *engine.Catalogue, keys map[string]string, data func(task string) (string, error),
) (settings []engine.Spec, notes []string, err error) {
	recipes, notes, err := pairUp(catalogue, keys)
	if err != nil {
		return nil, nil, err
	}
	notes = append(notes, partialKeyNotes(keys, recipes)...)
	for _, recipe := range recipes {
		var text string
		if data != nil && recipe.Task().Input != "" {
			text, err = data(recipe.Get("task"))
			if err != nil {
				return nil, nil, err
			}
		}
		setting, err := catalogue.ParseSpec(keysFor(recipe, keys, recipes), text)
		if err != nil {
			if len(recipes) > 1 {
				err = fmt.Errorf("%w (for %s)", err, nameRecipe(recipe))
			}
			return nil, nil, err
		}
		settings = append(settings, setting)
	}
	return settings, notes, nil
}

// pairUp returns a recipe for each listed method on each listed task that it can
// attempt. A recipe is a spec with the defaults of its task, method and preset.
func pairUp(catalogue *engine.Catalogue, keys map[string]string) (recipes []engine.Spec, notes []string, err error) {
	tasks := splitNames(keys["task"])
	var methods []string
	if list, given := keys["method"]; given {
		methods = splitNames(list)
	}
	// Both maps are keyed by the name of a task or of a method.
	paired := map[string]bool{}
	refusals := map[string]error{}

	for _, task := range tasks {
		chosen := map[string]string{"task": task}
		if preset, given := keys["preset"]; given {
			chosen["preset"] = preset
		}
		usual, err := catalogue.ParseKeys(chosen)
		if err != nil {
			return nil, nil, err
		}
		if methods == nil {
			recipes = append(recipes, usual)
			paired[task] = true
		}
		for _, method := range methods {
			chosen["method"] = method
			recipe, err := catalogue.ParseKeys(chosen)
			if err != nil {
				refusals[task] = err
				refusals[method] = err
				notes = append(notes, fmt.Sprintf("%s cannot attempt %s, so that pair is left out.", method, task))
				continue
			}
			recipes = append(recipes, recipe)
			paired[task] = true
			paired[method] = true
		}
	}
	for _, name := range slices.Concat(methods, tasks) {
		if !paired[name] {
			return nil, nil, refusals[name]
		}
	}
	return recipes, notes, nil
}

// partialKeyNotes names each key that only some of the recipes have.
func partialKeyNotes(keys map[string]string, recipes []engine.Spec) []string {
	var notes []string
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		var lacking []string
		for _, recipe := range recipes {
			if !hasKey(recipe, key) {
				lacking = append(lacking, nameRecipe(recipe))
			}
		}
		if len(lacking) > 0 && len(lacking) < len(recipes) {
			notes = append(notes, fmt.Sprintf("%s does not apply to %s.", key, strings.Join(lacking, ", ")))
		}
	}
	return notes
}

// keysFor returns the keys that go to one of the recipes. A key that no recipe
// has is among them, so that the parser refuses it in its own words.
func keysFor(recipe engine.Spec, keys map[string]string, all []engine.Spec) map[string]string {
	own := map[string]string{}
	for key, value := range keys {
		takesIt := func(spec engine.Spec) bool { return hasKey(spec, key) }
		if takesIt(recipe) || !slices.ContainsFunc(all, takesIt) {
			own[key] = value
		}
	}
	own["task"] = recipe.Get("task")
	own["method"] = recipe.Get("method")
	return own
}

func nameRecipe(recipe engine.Spec) string {
	return recipe.Get("method") + " on " + recipe.Get("task")
}

// splitNames splits a list of names, and keeps each once.
func splitNames(list string) []string {
	var names []string
	seen := map[string]bool{}
	for item := range strings.SplitSeq(strings.ToLower(list), ",") {
		name := strings.TrimSpace(item)
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}

func hasKey(spec engine.Spec, key string) bool {
	if key == "task" || key == "method" {
		return true
	}
	return slices.ContainsFunc(spec.Params(), func(p param.Param) bool { return p.Key == key })
}
