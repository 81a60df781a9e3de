package race

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/task"
)

// The limits of a race.
const (
	MostRows  = 8 // as many as a chart has colours
	MostSeeds = 200
)

// dataHashKey stands in a spec for the visitor's series or sequences.
const dataHashKey = "data-hash"

// Plan is some settings of one task, each to be run on the same seeds.
type Plan struct {
	Rows  []engine.Spec // the others are compared with the first
	First uint64        // the first seed
	Seeds int           // how many seeds, counting up from First
}

// Task is what the rows race on.
func (p Plan) Task() task.Info { return p.Rows[0].Task() }

// Runs counts the runs of the whole race.
func (p Plan) Runs() int { return p.Seeds * len(p.Rows) }

func (p Plan) equal(other Plan) bool { return maps.Equal(p.AllKeys(), other.AllKeys()) }

// extends reports whether the plan is an earlier one with more seeds at its end.
func (p Plan) extends(earlier Plan) bool {
	hasMoreSeeds := p.Seeds > earlier.Seeds
	p.Seeds = earlier.Seeds
	return hasMoreSeeds && p.equal(earlier)
}

// methods lists the method of each row.
func (p Plan) methods() []string {
	methods := make([]string, len(p.Rows))
	for i, row := range p.Rows {
		methods[i] = row.Get("method")
	}
	return methods
}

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
			key := param.Key
			value := spec.Get(key)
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

// sameRecipe reports whether two rows have the same method and preset, and so the same defaults.
func sameRecipe(a, b engine.Spec) bool {
	return a.Get("method") == b.Get("method") && a.Get("preset") == b.Get("preset")
}

// Keys returns the plan as the keys of a short link, which leaves out defaults.
func (p Plan) Keys() map[string]string { return p.keys(false) }

// AllKeys spells out every key, so that a later change of a default cannot change their meaning.
func (p Plan) AllKeys() map[string]string { return p.keys(true) }

func (p Plan) keys(full bool) map[string]string {
	keys, rows := p.spell(full)
	for i, own := range rows {
		delete(own, "method")
		for key, value := range own {
			keys[rowKey(i, key)] = value
		}
	}
	keys["method"] = strings.Join(p.methods(), ",")
	keys["seeds"] = p.seedRange()
	return keys
}

// rowKey is the name that a link has for a key of one row, such as 2.k.
func rowKey(row int, key string) string { return strconv.Itoa(row+1) + "." + key }
