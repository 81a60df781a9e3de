// Package race is the state of the Compare screen: which settings race, the
// runs so far, and their standings. It knows no browser, and is not safe for
// concurrent use.
package race

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/param"
	"engram/engine/study"
	"engram/engine/task"
)

// The limits of a race.
const (
	MostRows  = 8 // as many as a chart has colours
	MostSeeds = 200
)

const usualSeeds = "1-10"

// Plan is some settings of one task, each to be run on the same seeds.
type Plan struct {
	Rows  []engine.Spec // the others are compared with the first
	First uint64        // seed
	Seeds int
}

func refuse(key, format string, args ...any) error {
	return &engine.InputError{Key: key, Message: fmt.Sprintf(format, args...)}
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
	if plan.First, plan.Seeds, err = parseSeeds(cmp.Or(keys["seeds"], usualSeeds)); err != nil {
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
		if same := slices.IndexFunc(plan.Rows, func(row engine.Spec) bool { return maps.Equal(row.Keys(), spec.Keys()) }); same >= 0 {
			return Plan{}, refuse("", "rows %d and %d are the same; change or remove one", same+1, i+1)
		}
		plan.Rows = append(plan.Rows, spec)
	}
	for _, key := range slices.Sorted(maps.Keys(shared)) {
		if !taken[key] {
			_, err := plan.Rows[0].With(map[string]string{key: shared[key]}) // the parser words the refusal
			return Plan{}, err
		}
	}
	return plan, nil
}

// split tells the keys for all rows from those of each.
func split(keys map[string]string) (shared map[string]string, rows []map[string]string, err error) {
	shared, rows = map[string]string{}, []map[string]string{{}}
	give := func(row int, key, value string) {
		for len(rows) <= row {
			rows = append(rows, map[string]string{})
		}
		rows[row][key] = value
	}
	if methods := strings.Split(keys["method"], ","); len(methods) > MostRows {
		return nil, nil, refuse("method", "a race has at most %d rows", MostRows)
	} else if len(methods) > 1 {
		for i, method := range methods {
			give(i, "method", method)
		}
	}
	listed := len(rows) > 1
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		number, key, own := strings.Cut(name, ".")
		row, _ := strconv.Atoi(number)
		switch {
		case name == "seed" || key == "seed":
			return nil, nil, refuse("seed", "a race takes seeds, as in seeds=1-30")
		case name == "seeds" || name == "method" && listed:
		case !own:
			shared[name] = keys[name]
		case row < 1 || row > MostRows:
			return nil, nil, refuse("", "%.40q names no row; they count from 1 to %d", name, MostRows)
		case key == "task" || key == dataKey || slices.Contains(engine.Builtin().TaskKeys(), key):
			return nil, nil, refuse(key, "is part of the task, so it must be the same for all rows")
		default:
			give(row-1, key, keys[name])
		}
	}
	return shared, rows, nil
}

func parseSeeds(text string) (first uint64, count int, err error) {
	seeds, err := study.ParseSeeds(text)
	switch count = len(seeds); {
	case err != nil:
		return 0, 0, err
	case count > MostSeeds:
		return 0, 0, refuse("seeds", "the page races at most %d; engram study takes more", MostSeeds)
	case seeds[count-1]-seeds[0] >= uint64(count):
		return 0, 0, refuse("seeds", "must be one range, such as 1-30")
	}
	return seeds[0], count, nil
}

// parseRow returns the plan's next row, and marks the shared keys that it has.
// Recipes differ in their default physics, so the first row's task binds the rest.
func (p Plan) parseRow(shared, own map[string]string, taken map[string]bool) (engine.Spec, error) {
	all := maps.Clone(shared)
	maps.Copy(all, own)
	keys := maps.Clone(all)
	maps.DeleteFunc(keys, func(key, _ string) bool { return key != "task" && key != "method" && key != "preset" })
	recipe, err := engine.ParseKeys(keys)
	if err != nil {
		return engine.Spec{}, err
	}
	taken["task"], taken["method"] = true, true
	for _, param := range recipe.Params() {
		taken[param.Key] = true
		if value, given := shared[param.Key]; given {
			keys[param.Key] = value
		} else if param.World && len(p.Rows) > 0 {
			keys[param.Key] = p.Rows[0].Get(param.Key)
		}
	}
	maps.Copy(keys, own)
	return engine.ParseKeys(keys)
}

// Task is what the rows race on.
func (p Plan) Task() task.Info { return p.Rows[0].Task() }

// Runs counts the runs of the whole race.
func (p Plan) Runs() int { return p.Seeds * len(p.Rows) }

func (p Plan) seedRange() string {
	return fmt.Sprintf("%d-%d", p.First, p.First+uint64(p.Seeds)-1)
}

// spell returns the keys that all rows have alike, and the rest of each row's.
// Unless full is set it leaves out defaults, apart from those that another row varies.
func (p Plan) spell(full bool) (shared map[string]string, rows []map[string]string) {
	shared = map[string]string{"task": p.Task().Name}
	for _, spec := range p.Rows {
		own := map[string]string{"method": spec.Get("method")}
		for _, param := range spec.Params() {
			key, value := param.Key, spec.Get(param.Key)
			differs := func(other engine.Spec) bool { return other.Get(key) != value }
			varies := func(other engine.Spec) bool { return sameRecipe(spec, other) && differs(other) }
			switch {
			case key == "seed" || value == "":
			case !full && value == param.Default && !slices.ContainsFunc(p.Rows, varies):
			case slices.ContainsFunc(p.Rows, differs):
				own[key] = value
			default:
				shared[key] = value
			}
		}
		rows = append(rows, own)
	}
	return shared, rows
}

func sameRecipe(a, b engine.Spec) bool {
	return a.Get("method") == b.Get("method") && a.Get("preset") == b.Get("preset")
}

// Keys returns few keys that make the plan.
func (p Plan) Keys() map[string]string { return p.keys(false) }

// AllKeys spells out every key, so that a later change of a default cannot change their meaning.
func (p Plan) AllKeys() map[string]string { return p.keys(true) }

func (p Plan) keys(full bool) map[string]string {
	keys, rows := p.spell(full)
	var methods []string
	for i, own := range rows {
		methods = append(methods, own["method"])
		delete(own, "method")
		for key, value := range own {
			keys[rowKey(i, key)] = value
		}
	}
	keys["method"], keys["seeds"] = strings.Join(methods, ","), p.seedRange()
	return keys
}

func rowKey(row int, key string) string { return strconv.Itoa(row+1) + "." + key }

// Command returns the lines for a POSIX shell that run the race and report on it.
// options say how to read the visitor's file, if the task has one.
func (p Plan) Command(options input.Options) string {
	const file = "race.jsonl"
	var flags []string // rows that differ only in their method share a line
	methods := map[string][]string{}
	for _, spec := range p.Rows {
		own := strings.TrimPrefix(spec.CommandWith(options), "engram run --task "+p.Task().Name)
		own = strings.TrimPrefix(own, " --method "+spec.Get("method"))
		own = strings.Replace(own, " --seed "+spec.Get("seed"), "", 1)
		if methods[own] == nil {
			flags = append(flags, own)
		}
		methods[own] = append(methods[own], spec.Get("method"))
	}
	var text strings.Builder
	for _, own := range flags {
		fmt.Fprintf(&text, "engram study --task %s --method %s%s --seeds %s --out %s\n", p.Task().Name, strings.Join(methods[own], ","), own, p.seedRange(), file)
	}
	return text.String() + "engram report " + file + p.baselineFlag()
}

// baselineFlag picks out the first row, where engram report might put another first.
func (p Plan) baselineFlag() string {
	_, rows := p.spell(false)
	if len(rows) == 1 || len(rows[0]) == 1 && rows[0]["method"] == p.Task().Method {
		return ""
	}
	var pairs []string
	for _, key := range p.Rows[0].Params() {
		if value, own := rows[0][key.Key]; own && key.Kind != param.Text {
			pairs = append(pairs, ","+key.Key+"="+value)
		}
	}
	return " --baseline method=" + rows[0]["method"] + strings.Join(pairs, "")
}
