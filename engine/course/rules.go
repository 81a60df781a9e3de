package course

import (
	"cmp"
	"time"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/param"
)

// MaxSearchBytes limits the memory of a search whose settings a student chose.
const MaxSearchBytes = 500_000_000

// Rules say what hand-ins are held against, and what may be spent on one.
type Rules struct {
	Challenge *Challenge // nil if any task will do
	// Limit is the most evaluations of a search that is repeated. 0 stands for the
	// challenge's budget, or else for the default budget of the hand-in's task and method.
	Limit int
	// Patience limits the time to score a model, and the time to repeat a search whose
	// settings a student chose. The cost of one evaluation has no useful bound, so Limit
	// alone would not do. 0 stands for a minute.
	Patience time.Duration
}

// The keys by which a teacher sets [Rules.Limit] and [Rules.Patience].
var (
	LimitParam = param.Param{
		Key: "limit", Kind: param.Integer, Min: 1, Max: method.Budget(0).Max,
		Help: "A search that claims more evaluations is not run again. The default is the link's budget, or the task's.",
	}
	SecondsParam = param.Param{
		Key: "seconds", Kind: param.Integer, Min: 1, Max: 86_400, Default: "60",
		Help: "The time to score one model, and to run a search whose settings the student changed. The default is 60.",
	}
)

// Time returns [Rules.Patience], or its default.
func (r Rules) Time() time.Duration { return cmp.Or(r.Patience, time.Minute) }

func (r Rules) limitFor(spec engine.Spec) int {
	switch {
	case r.Limit > 0:
		return r.Limit
	case r.Challenge != nil:
		return r.Challenge.Spec.Budget()
	default:
		return defaultsOf(spec, "task", "method", "preset").Budget()
	}
}

// defaultsOf returns the spec that shares some of the keys task, method and preset with
// another, and has defaults for the rest.
func defaultsOf(spec engine.Spec, shared ...string) engine.Spec {
	keys := map[string]string{}
	for _, key := range shared {
		keys[key] = spec.Get(key)
	}
	defaults, _ := spec.Catalogue().ParseKeys(keys) // A catalogue's defaults are always valid.
	return defaults
}

// changedKeys lists the keys, other than the seed, in which a spec differs from the challenge,
// or else from its task's defaults. What merely follows from another method or preset is left out.
func (r Rules) changedKeys(spec engine.Spec) (changed []string) {
	start := defaultsOf(spec, "task")
	if r.Challenge != nil && r.Challenge.Spec.Get("task") == spec.Get("task") {
		start = r.Challenge.Spec
	}
	if spec.Get("method") != start.Get("method") {
		changed = append(changed, "method")
	}
	sameRecipe := changed == nil && spec.Get("preset") == start.Get("preset")
	for _, p := range spec.Params() {
		value := spec.Get(p.Key)
		follows := !sameRecipe && !p.World && p.Key != "preset" && value == p.Default
		if p.Key != seedKey && value != start.Get(p.Key) && !follows {
			changed = append(changed, p.Key)
		}
	}
	return changed
}
