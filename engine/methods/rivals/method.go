// Package rivals holds the methods with which the two papers compare themselves,
// so that all can be run on the same tasks at the same budget. Each is a search
// that proposes networks; one trainer scores them and keeps the books.
package rivals

import (
	"encoding/json"
	"fmt"
	"strconv"

	"engram/engine/method"
	"engram/engine/methods/internal/program"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/param"
	"engram/engine/task"
)

const (
	populationKey = "population"
	hiddenKey     = "hidden"
)

// Method is one of the rivals, by name.
type Method string

// The rivals.
const (
	FeedForward Method = "feedforward"
	CTRNN       Method = "ctrnn"
	CMAES       Method = "cma-es"
	CoSyNE      Method = "cosyne"
	ESP         Method = "esp"
	NEAT        Method = "neat"
)

// Params implements [method.Method].
func (m Method) Params(info task.Info, preset string) []param.Param {
	r := m.recipe(info, preset)
	population := param.Param{
		Key: populationKey, Label: "Population", Kind: param.Integer, Min: 4, Max: 2000, Default: strconv.Itoa(r.population),
		Help: "The number of networks in a generation.",
	}
	if m == ESP {
		population.Max, population.Help = 400, "The number of neurons in each subpopulation. A generation has ten times as many networks."
	}
	if m == NEAT {
		return []param.Param{method.Budget(r.budget), population}
	}
	hidden := param.Param{
		Key: hiddenKey, Label: "Hidden nodes", Kind: param.Integer, Min: 0, Max: 16, Default: strconv.Itoa(r.layout.hidden),
		Help: "The neurons other than the outputs.",
	}
	if r.layout.wiring != fullyRecurrent {
		hidden.Min = 1
	}
	return []param.Param{method.Budget(r.budget), population, hidden}
}

// Check implements [method.Method]. The keys' ranges hold in any combination.
func (Method) Check(task.Info, param.Values) error { return nil }

// Search implements [method.Method].
func (m Method) Search(run *method.Run) (method.Stop, error) {
	r := m.recipe(run.Info, run.Values.Preset())
	r.population = run.Values.Int(populationKey)
	if m != NEAT {
		r.layout.hidden = run.Values.Int(hiddenKey)
	}
	return train(run, r)
}

// NewWorker implements [method.Method].
func (Method) NewWorker(problem method.Problem) (method.Worker, error) {
	return newScorer(problem).work, nil
}

// Load implements [method.Method].
func (m Method) Load(problem method.Problem, saved json.RawMessage) (method.Model, error) {
	s := newScorer(problem)
	inputs, outputs := s.trial.Ports().Shape()
	network, err := recurrent.Parse(saved, inputs, outputs)
	if err != nil {
		return nil, err
	}
	s.network.InputNames, s.network.OutputNames = s.trial.Ports().Inputs, s.trial.Ports().Outputs
	if !network.Ordered(inputs, outputs) {
		s.bank = nil
	}
	return model{m, problem, s, []recurrent.Model{*network}}, nil
}

type model struct {
	rival   Method
	problem method.Problem
	scorer  *scorer
	saved   []recurrent.Model // just one
}

func (m model) network() *recurrent.Network { return m.scorer.network.Wire(&m.saved[0]) }

func (m model) Assess() task.Assessment {
	return m.scorer.trial.Assess(m.scorer.networkOf(m.saved))
}

func (m model) Replay(scene task.Scene) (*task.Replay, error) {
	return m.scorer.trial.Play(m.network(), scene)
}

// Export implements [method.Exporter].
func (m model) Export(lang string) (string, error) {
	ports := m.scorer.trial.Ports()
	manual, printed := program.Manual(ports), program.Printed(ports)
	about := fmt.Sprintf("A network that Engram trained by %s for the task %s.\n\n%s", m.rival, m.problem.Info.Name, manual)
	return m.network().Program(about, printed).Text(lang)
}
