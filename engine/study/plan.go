// Package study compares settings over many seeds. The command line and the
// page share it.
//
// [Expand] and [ParseSeeds] plan the runs. Their results, one on each line of a
// file, are what [Read] reads. A [Study] pools results, and its [Report] has
// their statistics, tables and charts. Every interval has 95% confidence.
package study

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/internal/core"
)

// MaxRuns limits the runs of a study.
const MaxRuns = 1_000_000

// ParseSeeds reads seeds and ranges of them, such as 1-30,50. It returns each
// seed once, in rising order.
func ParseSeeds(text string) ([]uint64, error) {
	var seeds []uint64
	for item := range strings.SplitSeq(strings.ReplaceAll(text, "–", "-"), ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, err2 := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case err1 != nil || err2 != nil:
			return nil, core.BadKey("seeds", "%s is not a seed or a range of seeds, such as 1-30", core.Quote(item))
		case last < first:
			return nil, core.BadKey("seeds", "the range %s runs backwards", core.Quote(item))
		case last-first >= uint64(MaxRuns-len(seeds)):
			return nil, core.BadKey("seeds", "there are more than the limit of %s", core.Thousands(MaxRuns))
		}
		for i := range last - first + 1 {
			seeds = append(seeds, first+i)
		}
	}
	slices.Sort(seeds)
	return slices.Compact(seeds), nil
}

// FormatSeeds writes rising seeds as [ParseSeeds] reads them.
func FormatSeeds(seeds []uint64) string {
	var items []string
	for first := 0; first < len(seeds); {
		last := first
		for last+1 < len(seeds) && seeds[last+1] == seeds[last]+1 {
			last++
		}
		item := strconv.FormatUint(seeds[first], 10)
		if last > first {
			item += "-" + strconv.FormatUint(seeds[last], 10)
		}
		items, first = append(items, item), last+1
	}
	return strings.Join(items, ",")
}

// Seeded returns a setting's spec for one seed.
func Seeded(setting engine.Spec, seed uint64) (engine.Spec, error) {
	return setting.With(map[string]string{"seed": strconv.FormatUint(seed, 10)})
}

// Expand returns a setting for each pair of a task and a method, where both
// keys may be lists separated by commas. It leaves out a method that cannot
// attempt a task, and gives a key only to the settings that have it; the notes
// say so. A task, method or key that no setting takes is an error.
//
// data returns the user's own data for a task that needs some.
func Expand(keys map[string]string, data func(task string) (string, error)) (settings []engine.Spec, notes []string, err error) {
	recipes, notes, err := pair(keys)
	if err != nil {
		return nil, nil, err
	}
	lacking := map[string][]string{} // by key, the recipes that do not have it
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		for _, recipe := range recipes {
			if !hasKey(recipe, key) {
				lacking[key] = append(lacking[key], recipe.Get("method")+" on "+recipe.Get("task"))
			}
		}
		if count := len(lacking[key]); count > 0 && count < len(recipes) {
			notes = append(notes, fmt.Sprintf("%s does not apply to %s.", key, strings.Join(lacking[key], ", ")))
		}
	}
	for _, recipe := range recipes {
		own := map[string]string{}
		for key, value := range keys {
			if hasKey(recipe, key) || len(lacking[key]) == len(recipes) { // the parser words the refusal
				own[key] = value
			}
		}
		own["task"], own["method"] = recipe.Get("task"), recipe.Get("method")
		var text string
		if recipe.Task().Input != "" {
			if text, err = data(own["task"]); err != nil {
				return nil, nil, err
			}
		}
		setting, err := engine.ParseSpec(own, text)
		if err != nil {
			if len(recipes) > 1 {
				err = fmt.Errorf("%w (for %s on %s)", err, own["method"], own["task"])
			}
			return nil, nil, err
		}
		settings = append(settings, setting)
	}
	return settings, notes, nil
}

// pair returns the default spec of each listed method on each listed task that
// it can attempt.
func pair(keys map[string]string) (recipes []engine.Spec, notes []string, err error) {
	tasks, methods := items(keys["task"]), items(keys["method"])
	refusals, paired := map[string]error{}, map[string]bool{}
	for _, task := range tasks {
		chosen := map[string]string{"task": task}
		if preset, given := keys["preset"]; given {
			chosen["preset"] = preset
		}
		usual, err := engine.ParseKeys(chosen)
		if err != nil {
			return nil, nil, err
		}
		if _, given := keys["method"]; !given {
			recipes, paired[task], paired[""] = append(recipes, usual), true, true
			continue
		}
		for _, method := range methods {
			chosen["method"] = method
			recipe, err := engine.ParseKeys(chosen)
			if err != nil {
				refusals[task], refusals[method] = fmt.Errorf("%w (for task %s)", err, task), err
				notes = append(notes, fmt.Sprintf("%s cannot attempt %s, so that pair is left out.", method, task))
				continue
			}
			recipes, paired[task], paired[method] = append(recipes, recipe), true, true
		}
	}
	for _, name := range slices.Concat(methods, tasks) {
		if !paired[name] {
			return nil, nil, refusals[name]
		}
	}
	return recipes, notes, nil
}

// items splits a list of names, and keeps each once.
func items(list string) []string {
	var names []string
	seen := map[string]bool{}
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		if name = strings.TrimSpace(name); !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	return names
}

func hasKey(spec engine.Spec, key string) bool {
	return key == "task" || key == "method" || slices.ContainsFunc(spec.Params(), func(p engine.Param) bool { return p.Key == key })
}
