package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/esn"
	"engram/engine/param"
	"engram/engine/task"
)

// panicOf returns what a function panics with, or "" if it returns.
func panicOf(f func()) (message string) {
	defer func() {
		if cause := recover(); cause != nil {
			message = fmt.Sprint(cause)
		}
	}()
	f()
	return ""
}

func TestTheBuiltInCatalogueIsValid(t *testing.T) {
	// Extending a catalogue checks all of it.
	if message := panicOf(func() { engine.Builtin().WithTasks() }); message != "" {
		t.Error(message)
	}
}

func TestExtendingACatalogueLeavesItAsItWas(t *testing.T) {
	extended := engine.Builtin().WithTasks(steerTask)
	keys := map[string]string{"task": "steer"}
	if _, err := extended.ParseKeys(keys); err != nil {
		t.Error(err)
	}
	if _, err := engine.ParseKeys(keys); err == nil {
		t.Error("the built-in catalogue has gained a task")
	}
}

func integerKey(key, fallback string) param.Param {
	return param.Param{Key: key, Kind: param.Integer, Min: 1, Max: 9, Default: fallback}
}

func TestAFaultyTaskIsRefusedWithItsCause(t *testing.T) {
	named := func(name string) func(*task.Definition) {
		return func(d *task.Definition) { d.Name = name }
	}
	withKeys := func(params ...param.Param) func(*task.Definition) {
		return func(d *task.Definition) { d.Params = params }
	}
	type fault struct {
		spoil func(*task.Definition)
		want  string
	}
	faults := []fault{
		{named("majority"), `task "majority": another task has the same name`},
		{named(""), "a name has only"},
		{named("Steer"), "a name has only"},
		{named("my task"), "a name has only"},
		{named("-steer"), "a name has only"},
		{func(d *task.Definition) { d.Builder = task.Builder{} }, "offers no capability"},
		{func(d *task.Definition) { d.Method = "esn" }, `default method "esn" is not among`},
		{func(d *task.Definition) { d.Method = "" }, `default method "" is not among`},
		{func(d *task.Definition) { d.DataKey = "map" }, `DataKey "map" is none of its keys`},
		{withKeys(integerKey("population", "1")), `both have the key "population"`},
		{withKeys(integerKey("max-evaluations", "1")), `both have the key "max-evaluations"`},
		{withKeys(integerKey("wind", "1"), integerKey("wind", "2")), `"wind" is listed twice`},
		{withKeys(integerKey("a&b", "1")), "a name has only"},
		{withKeys(param.Param{Key: "wind", Default: "1"}), `"wind" has no Kind`},
		{withKeys(integerKey("wind", "10")), "a default is not valid: wind: 10 is above"},
		{withKeys(integerKey("wind", "")), "a default is not valid: wind: a value is missing"},
	}
	for key := range strings.FieldsSeq("task method preset seed data-hash v digest model case step from embed theme") {
		faults = append(faults, fault{withKeys(integerKey(key, "1")), fmt.Sprintf("the key %q is reserved", key)})
	}
	for _, fault := range faults {
		definition := steerTask
		fault.spoil(&definition)
		if got := panicOf(func() { engine.Builtin().WithTasks(definition) }); !strings.Contains(got, fault.want) {
			t.Errorf("the panic is %q, want %q", got, fault.want)
		}
	}
}

// renamedMethod is esn with another name and other keys.
type renamedMethod struct {
	esn.Method
	name   string
	params []param.Param
}

func (m renamedMethod) Info() method.Info { return method.Info{Name: m.name, Needs: task.Forecasts} }

func (m renamedMethod) Params(task.Info, string) []param.Param { return m.params }

func TestAFaultyMethodIsRefusedWithItsCause(t *testing.T) {
	withKey := func(p param.Param) renamedMethod {
		return renamedMethod{name: "mine", params: []param.Param{method.Budget(1), p}}
	}
	engine.Builtin().WithMethods(withKey(integerKey("depth", "1")))
	for want, faulty := range map[string]renamedMethod{
		"another method has the same name": {name: "esn"},
		"a name has only":                  {name: "My method"},
		"lack method.Budget":               {name: "mine"},
		`both have the key "horizon"`:      withKey(integerKey("horizon", "1")),
		`the key "workers" is reserved`:    withKey(integerKey("workers", "1")),
		"a default is not valid: depth":    withKey(integerKey("depth", "0")),
		"a default is not valid: horizon":  withKey(param.Param{Key: "horizon", Default: "-1"}),
	} {
		if got := panicOf(func() { engine.Builtin().WithMethods(faulty) }); !strings.Contains(got, want) {
			t.Errorf("the panic is %q, want %q", got, want)
		}
	}
}

func TestEveryTraceBeginsAsItsTaskSays(t *testing.T) {
	traced := map[string]bool{}
	for _, run := range everySmallRun(t) {
		info := run.Spec.Task()
		if traced[info.Name] {
			continue
		}
		traced[info.Name] = true
		model, err := engine.Load(run.Spec, run.Model)
		if err != nil {
			t.Fatal(err)
		}
		var trace strings.Builder
		err = engine.WriteTrace(&trace, model, engine.Scene{})
		if err != nil || info.TraceOpening == "" || !strings.HasPrefix(trace.String(), info.TraceOpening) {
			t.Errorf("%s: TraceOpening is %q, and the trace %.60q, with error %v",
				info.Name, info.TraceOpening, trace.String(), err)
		}
	}
}

func TestAReaderRefusesTheOptionsThatItDoesNotTake(t *testing.T) {
	for _, c := range []struct {
		task    string
		options input.Options
		key     string
	}{
		{"sequences", input.Options{Column: "a"}, "column"},
		{"sequences", input.Options{Where: []string{"a=b"}}, "where"},
		{"maze", input.Options{Gaps: "fill"}, "gaps"},
		{"maze", input.Options{Decimal: "comma"}, "decimal"},
	} {
		_, err := engine.Builtin().ReadData(c.task, "", c.options)
		if want := c.key + ": does not apply to task " + c.task; err == nil || err.Error() != want {
			t.Errorf("error %v, want %s", err, want)
		}
	}
}
