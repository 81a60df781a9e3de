package engine

import (
	"slices"
	"strings"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
)

// A Catalogue is a set of tasks and methods. It parses the specs, links and
// results that name them. It never changes, so it is safe for concurrent use.
//
// To add a task or a method of your own, extend the built-in catalogue:
//
//	catalogue := Builtin().WithTasks(myTask)
//	spec, err := catalogue.ParseSpec(map[string]string{"task": "my-task"}, "")
//
// A [Spec] remembers its catalogue, so [Run], [Load] and the rest need nothing more.
type Catalogue struct {
	tasks   []task.Definition
	methods []method.Method
}

// WithTasks returns a catalogue that has some more tasks. A task's default method
// must be in the catalogue already.
//
// It panics if a definition is faulty, since that is a slip in the program: if a name
// is taken or cannot be typed, a default is out of range, or a key already means
// something to a method or in a link.
func (c *Catalogue) WithTasks(tasks ...task.Definition) *Catalogue {
	extended := newCatalogue(slices.Concat(c.tasks, tasks), c.methods)
	extended.mustBeValid()
	return extended
}

// WithMethods returns a catalogue that has some more methods. It panics on the same
// faults as [Catalogue.WithTasks].
//
// Two methods may share a name if they need different capabilities, as nk on episodes
// and nk on series do. The first that suits a task is then used.
func (c *Catalogue) WithMethods(methods ...method.Method) *Catalogue {
	extended := newCatalogue(slices.Clone(c.tasks), slices.Concat(c.methods, methods))
	extended.mustBeValid()
	return extended
}

// newCatalogue takes over a list of tasks, and sets their capabilities. It checks nothing.
func newCatalogue(tasks []task.Definition, methods []method.Method) *Catalogue {
	for i := range tasks {
		tasks[i].Capabilities = tasks[i].Builder.Capabilities()
	}
	return &Catalogue{tasks: tasks, methods: methods}
}

// Tasks lists the tasks, in the order that menus show them.
func (c *Catalogue) Tasks() []task.Info {
	infos := make([]task.Info, len(c.tasks))
	for i, definition := range c.tasks {
		infos[i] = definition.Info
	}
	return infos
}

// Methods lists the methods that can attempt one of the catalogue's tasks.
func (c *Catalogue) Methods(info task.Info) []method.Info {
	var infos []method.Info
	for _, suitable := range c.methodsFor(info) {
		infos = append(infos, suitable.Info())
	}
	return infos
}

// TaskKeys lists the keys that describe some task, rather than a search. They
// are the ones that can be changed under a trained model.
func (c *Catalogue) TaskKeys() []string {
	var keys []string
	for _, definition := range c.tasks {
		for _, p := range definition.Params {
			keys = append(keys, p.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Params lists each key that some task or method has, apart from task and
// method themselves. Its range and default may differ in a particular spec.
func (c *Catalogue) Params() []param.Param {
	var all []param.Param
	seen := map[string]bool{}
	for _, definition := range c.tasks {
		for _, suitable := range c.methodsFor(definition.Info) {
			for _, preset := range presetParam.Choices {
				for _, p := range paramsOf(&definition, suitable, preset) {
					if !seen[p.Key] {
						seen[p.Key] = true
						all = append(all, p)
					}
				}
			}
		}
	}
	return all
}

func (c *Catalogue) taskNames() []string {
	names := make([]string, len(c.tasks))
	for i, definition := range c.tasks {
		names[i] = definition.Name
	}
	return names
}

// methodsFor returns the methods whose needs a task meets, one for each name.
func (c *Catalogue) methodsFor(info task.Info) []method.Method {
	var suitable []method.Method
	for _, candidate := range c.methods {
		described := candidate.Info()
		if info.Offers(described.Needs) && !slices.Contains(methodNames(suitable), described.Name) {
			suitable = append(suitable, candidate)
		}
	}
	return suitable
}

func methodNames(methods []method.Method) []string {
	names := make([]string, len(methods))
	for i, each := range methods {
		names[i] = each.Info().Name
	}
	return names
}

// choose returns the index of the name that a user typed as the value of a key.
func choose(key, typed string, names []string) (int, error) {
	name, err := param.Canonical(param.Param{Key: key, Kind: param.Choice, Choices: names}, typed)
	return slices.Index(names, name), err
}

func (c *Catalogue) findTask(name string) (*task.Definition, error) {
	index, err := choose("task", name, c.taskNames())
	if err != nil {
		return nil, err
	}
	return &c.tasks[index], nil
}

// findMethod returns the method with a name among those that can attempt a task.
func (c *Catalogue) findMethod(info task.Info, name string) (method.Method, error) {
	suitable := c.methodsFor(info)
	index, err := choose("method", name, methodNames(suitable))
	if err == nil {
		return suitable[index], nil
	}
	allNames := methodNames(c.methods)
	index, notAMethod := choose("method", name, allNames)
	if notAMethod != nil {
		return nil, err // This error lists only the methods that suit the task.
	}
	return nil, input.KeyErrorf("method", "%s cannot attempt %s; the methods that can are %s",
		allNames[index], info.Name, strings.Join(methodNames(suitable), ", "))
}
