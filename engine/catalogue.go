package engine

import (
	"slices"
	"strings"

	"engram/engine/internal/core"
	"engram/engine/internal/esn"
	"engram/engine/internal/esn/forecast"
	"engram/engine/internal/rival"
	"engram/engine/internal/senn"
	"engram/engine/internal/task/cartpole"
	"engram/engine/internal/task/maze"
	"engram/engine/internal/task/sequence"
	"engram/engine/internal/task/series"
)

// tasks is every task, in the order that menus show them.
var tasks = slices.Concat[[]core.TaskKind](
	// mazes
	maze.Kinds(), []core.TaskKind{maze.Own()},

	// sequences
	sequence.Kinds,

	// cart
	[]core.TaskKind{cartpole.Kind},

	// series
	series.Tasks,
)

// methods is every method. Two may share a name if they share no family.
var methods = []core.Method{
	// senn
	senn.Method{},

	// nk on the cart
	esn.Cart{},

	// nk and esn on series
	forecast.NK{}, forecast.ESN{},

	// rivals
	rival.FeedForward, rival.CTRNN, rival.CMAES, rival.CoSyNE, rival.ESP, rival.NEAT,
}

// Tasks lists the tasks.
func Tasks() []Task {
	list := make([]Task, len(tasks))
	for i, task := range tasks {
		list[i] = task.TaskInfo
	}
	return list
}

// TaskKeys lists the keys that describe some task, rather than a search. They
// are the ones that can be changed under a trained model.
func TaskKeys() []string {
	var keys []string
	for _, task := range tasks {
		for _, p := range task.Params {
			keys = append(keys, p.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Methods lists the methods that can attempt a family of tasks.
func Methods(family Family) []Method {
	var list []Method
	for _, method := range methods {
		if info := method.Info(); slices.Contains(info.Families, family) {
			list = append(list, info)
		}
	}
	return list
}

func findTask(name string) (*core.TaskKind, error) {
	names := make([]string, len(tasks))
	for i, task := range tasks {
		names[i] = task.Name
	}
	name, err := core.Canonical(Param{Key: "task", Kind: Choice, Choices: names}, name)
	if err != nil {
		return nil, err
	}
	return &tasks[slices.Index(names, name)], nil
}

// findMethod returns the method with a name among those that can attempt a task.
func findMethod(task Task, name string) (core.Method, error) {
	var able []core.Method
	var ableNames, allNames []string
	for _, method := range methods {
		info := method.Info()
		allNames = append(allNames, info.Name)
		if slices.Contains(info.Families, task.Family) {
			able = append(able, method)
			ableNames = append(ableNames, info.Name)
		}
	}
	known, err := core.Canonical(Param{Key: "method", Kind: Choice, Choices: allNames}, name)
	if err != nil {
		// Suggest only a method that would then be accepted.
		_, err = core.Canonical(Param{Key: "method", Kind: Choice, Choices: ableNames}, name)
		return nil, err
	}
	index := slices.Index(ableNames, known)
	if index < 0 {
		return nil, core.BadKey("method", "%s cannot attempt %s; the methods that can are %s",
			known, task.Name, strings.Join(ableNames, ", "))
	}
	return able[index], nil
}
