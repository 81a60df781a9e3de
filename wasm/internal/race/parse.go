package race

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/param"
	"engram/engine/study"
)

const defaultSeeds = "1-10"

// refuse returns an error for the visitor about a key, or with "" about no one key.
func refuse(key, format string, args ...any) error {
	return &engine.InputError{Key: key, Message: fmt.Sprintf(format, args...)}
}

// ParseLink reads a race from its keys as an address has them, such as
// "task=majority&method=senn,neat&seeds=1-10".
func ParseLink(link string) (Plan, error) {
	keys, _, err := engine.SplitLink(link)
	if err != nil {
		return Plan{}, err
	}
	return Parse(keys)
}

// Parse reads the keys of a race's link. They are those of engram study: seeds
// is a range, method may be a list, and any other key goes to each row that has
// it. A key with a number in front, as in 2.k, is for that row alone.
func Parse(keys map[string]string) (Plan, error) {
	shared, rows, err := split(keys)
	if err != nil {
		return Plan{}, err
	}
	var plan Plan
	plan.First, plan.Seeds, err = parseSeeds(cmp.Or(keys["seeds"], defaultSeeds))
	if err != nil {
		return Plan{}, err
	}
	taken := map[string]bool{}
	for i, own := range rows {
		spec, err := plan.parseRow(shared, own, taken)
		if err != nil && len(rows) > 1 && len(own) > 0 {
			err = fmt.Errorf("%w (in row %d)", err, i+1)
		}
		if err != nil {
			return Plan{}, err
		}
		isSame := func(row engine.Spec) bool { return maps.Equal(row.Keys(), spec.Keys()) }
		if same := slices.IndexFunc(plan.Rows, isSame); same >= 0 {
			return Plan{}, refuse("", "rows %d and %d are the same; change or remove one", same+1, i+1)
		}
		plan.Rows = append(plan.Rows, spec)
	}
	for _, key := range slices.Sorted(maps.Keys(shared)) {
		if !taken[key] {
			// No row has this key. The engine's parser has the best words for that.
			_, err := plan.Rows[0].With(map[string]string{key: shared[key]})
			return Plan{}, err
		}
	}
	return plan, nil
}

// split sorts a link's keys into those for all rows and those of each row.
func split(keys map[string]string) (shared map[string]string, rows []map[string]string, err error) {
	shared = map[string]string{}
	rows = []map[string]string{{}}
	give := func(row int, key, value string) {
		for len(rows) <= row {
			rows = append(rows, map[string]string{})
		}
		rows[row][key] = value
	}
	methods := strings.Split(keys["method"], ",")
	if len(methods) > MostRows {
		return nil, nil, refuse("method", "a race has at most %d rows", MostRows)
	}
	listsMethods := len(methods) > 1
	if listsMethods {
		for i, method := range methods {
			give(i, "method", method)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		number, key, own := strings.Cut(name, ".")
		row, _ := strconv.Atoi(number)
		switch {
		case name == "seed" || key == "seed":
			return nil, nil, refuse("seed", "a race takes seeds, as in seeds=1-30")
		case name == "seeds" || name == "method" && listsMethods:
		case !own:
			shared[name] = keys[name]
		case row < 1 || row > MostRows:
			return nil, nil, refuse("", "%.40q names no row; they count from 1 to %d", name, MostRows)
		case key == "task" || key == dataHashKey || slices.Contains(engine.Builtin().TaskKeys(), key):
			return nil, nil, refuse(key, "is part of the task, so it must be the same for all rows")
		default:
			give(row-1, key, keys[name])
		}
	}
	return shared, rows, nil
}

func parseSeeds(text string) (first uint64, count int, err error) {
	seeds, err := study.ParseSeeds(text)
	count = len(seeds)
	switch {
	case err != nil:
		return 0, 0, err
	case count > MostSeeds:
		return 0, 0, refuse("seeds", "the page races at most %d; engram study takes more", MostSeeds)
	case seeds[count-1]-seeds[0] >= uint64(count):
		return 0, 0, refuse("seeds", "must be one range, such as 1-30")
	}
	return seeds[0], count, nil
}

// parseRow returns the plan's next row, and marks in taken the shared keys that it has.
// Presets differ in their default physics, so the first row's keys of the task go to the rest.
func (p Plan) parseRow(shared, own map[string]string, taken map[string]bool) (engine.Spec, error) {
	keys := maps.Clone(shared)
	maps.Copy(keys, own)
	maps.DeleteFunc(keys, func(key, _ string) bool { return key != "task" && key != "method" && key != "preset" })
	recipe, err := engine.ParseKeys(keys)
	if err != nil {
		return engine.Spec{}, err
	}
	taken["task"] = true
	taken["method"] = true
	for _, key := range recipe.Params() {
		taken[key.Key] = true
		if value, given := shared[key.Key]; given {
			keys[key.Key] = value
		} else if key.World && len(p.Rows) > 0 {
			keys[key.Key] = p.Rows[0].Get(key.Key)
		}
	}
	maps.Copy(keys, own)
	return engine.ParseKeys(keys)
}

// recipeParams lists the keys that a method and a preset have on a task. It
// lists none if the three do not go together.
func recipeParams(task, method, preset string) []param.Param {
	keys := map[string]string{"task": task, "method": method, "preset": preset}
	maps.DeleteFunc(keys, func(_, value string) bool { return value == "" })
	recipe, err := engine.ParseKeys(keys)
	if err != nil {
		return nil
	}
	return recipe.Params()
}
