package race

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
	"engram/wasm/internal/lab"
)

const dataKey = lab.DataHashKey

// BudgetKey is the key of a run's budget.
const BudgetKey = "max-evaluations"

// Form is a plan as the visitor types it.
type Form struct {
	Seeds, First string
	Shared       Fields
	Rows         []Fields
}

// Fields are the keys of one row, or those for all.
type Fields struct {
	Keys map[string]string // those with a control of their own, and free text such as a maze; "" is the default
	More string            // the rest, as in "k=3 top=20"
}

func newForm(plan Plan) Form {
	shared, rows := plan.spell(false)
	form := Form{Seeds: strconv.Itoa(plan.Seeds), First: strconv.FormatUint(plan.First, 10)}
	delete(shared, "preset")
	form.Shared = newFields(shared, "task", BudgetKey, "physics")
	for i, own := range rows {
		own["preset"] = plan.Rows[i].Get("preset")
		form.Rows = append(form.Rows, newFields(own, "method", "preset"))
	}
	return form
}

// isText tells the keys whose values are free text, which may have spaces.
var isText = sync.OnceValue(func() map[string]bool {
	text := map[string]bool{}
	for _, key := range engine.Builtin().Params() {
		text[key.Key] = key.Kind == param.Text
	}
	return text
})

func newFields(keys map[string]string, controlled ...string) Fields {
	fields := Fields{Keys: keys}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if !slices.Contains(controlled, key) && !isText()[key] {
			fields.Append(key, keys[key])
			delete(keys, key)
		}
	}
	return fields
}

// Append adds a key to those that are typed.
func (f *Fields) Append(key, value string) {
	f.More = strings.TrimSpace(f.More + " " + key + "=" + value)
}

// addTo puts the fields among a link's keys.
func (f Fields) addTo(keys map[string]string, name func(key string) string) error {
	for key, value := range f.Keys {
		if value != "" {
			keys[name(key)] = value
		}
	}
	for pair := range strings.FieldsSeq(f.More) {
		key, value, _ := strings.Cut(pair, "=")
		if _, twice := keys[name(key)]; twice {
			return refuse("", "%.40q is set twice", key)
		} else if value == "" {
			return refuse("", "%.40q needs a value, written as in population=100", key)
		}
		keys[name(key)] = value
	}
	return nil
}

func (f Form) plan() (Plan, error) {
	count, err := strconv.Atoi(strings.TrimSpace(f.Seeds))
	if err != nil || count < 1 || count > MostSeeds {
		return Plan{}, refuse("seeds", "give a number from 1 to %d", MostSeeds)
	}
	first, err := strconv.ParseUint(strings.TrimSpace(f.First), 10, 64)
	if err != nil {
		return Plan{}, refuse("seeds", "the first must be a whole number, 0 or more")
	}
	keys := map[string]string{"seeds": Plan{First: first, Seeds: count}.seedRange()}
	if err := f.Shared.addTo(keys, func(key string) string { return key }); err != nil {
		return Plan{}, err
	}
	for i, row := range f.Rows {
		if err := row.addTo(keys, func(key string) string { return rowKey(i, key) }); err != nil {
			return Plan{}, err
		}
	}
	return Parse(keys)
}

// Methods lists those that can attempt the form's task.
func (f Form) Methods() []method.Info { return engine.Builtin().Methods(f.task()) }

func (f Form) task() task.Info {
	tasks := engine.Builtin().Tasks()
	return tasks[slices.IndexFunc(tasks, func(task task.Info) bool { return task.Name == f.Shared.Keys["task"] })]
}

// Params lists the keys that could be typed for a row, or with −1 for all rows.
func (f Form) Params(row int) []param.Param {
	own := f.Rows[max(row, 0)].Keys
	recipe, _ := engine.ParseKeys(map[string]string{"task": f.task().Name, "method": own["method"], "preset": own["preset"]}) // all from menus
	return slices.DeleteFunc(recipe.Params(), func(p param.Param) bool {
		return p.World != (row < 0) || p.Kind == param.Text || slices.Contains([]string{"seed", "preset", "physics"}, p.Key)
	})
}

// AddRow adds a row, with a method that is not racing yet if there is one.
func (f *Form) AddRow() {
	methods := f.Methods()
	idle := slices.IndexFunc(methods, func(method method.Info) bool {
		return !slices.ContainsFunc(f.Rows, func(row Fields) bool { return row.Keys["method"] == method.Name })
	})
	keys := map[string]string{"method": f.Rows[0].Keys["method"], "preset": f.Rows[0].Keys["preset"]}
	if idle >= 0 {
		keys["method"] = methods[idle].Name
	}
	f.Rows = append(f.Rows, Fields{Keys: keys})
}

// SetRow sets a key that has a control of its own, if there is such a row.
func (f *Form) SetRow(row int, key, value string) {
	if row < len(f.Rows) {
		f.Rows[row].Keys[key] = value
	}
}

// RemoveRow removes a row, unless it is gone already or the only one.
func (f *Form) RemoveRow(row int) {
	if row < len(f.Rows) && len(f.Rows) > 1 {
		f.Rows = slices.Delete(f.Rows, row, row+1)
	}
}

// SetTask moves to another task, given by its keys. It keeps the rows whose
// methods can attempt it.
func (f *Form) SetTask(keys map[string]string) {
	budget := f.Shared.Keys[BudgetKey]
	f.Shared = newFields(keys, "task")
	f.Shared.Keys[BudgetKey] = budget
	f.Rows = slices.DeleteFunc(f.Rows, func(row Fields) bool {
		return !slices.ContainsFunc(f.Methods(), func(method method.Info) bool { return method.Name == row.Keys["method"] })
	})
	if len(f.Rows) == 0 {
		f.Rows = []Fields{{Keys: map[string]string{"method": f.task().Method, "preset": "quick"}}}
		f.AddRow()
	}
}
