package controller

import (
	"fmt"
	"strconv"
	"strings"

	"engram/engine/methods/internal/program"
	"engram/engine/methods/internal/reservoir"
)

const exportAbout = `An NK ensemble from Engram.

%s

A unit is a bias, the places of the values that it reads (0 for all), and their
weights. The reservoir reads the inputs and then its own last state. A unit of
it that has a leak moves only that share of the way to its new value. Each
further layer reads the one before. The last has a unit for each member of the
ensemble and each action, and an action is the members' mean, weighted by alphas.`

// Both programs take the reservoir, the leaks, the layers, the alphas, the state of
// rest, the number of actions, and the expression that is printed for a mean y.
const exportJS = `const reservoir = %s;
const leaks = %s;
const layers = [%s];
const alphas = %s;
const rest = %s;
const actions = %d;
let state;

function dot(sum, weights, values) {
  return weights.reduce((total, weight, i) => f(total + f(weight * values[i])), sum);
}

function run(units, values) {
  return units.map(([bias, places, weights]) => {
    const read = places ? places.map((at) => values[at]) : values;
    return tanh(dot(f(bias), weights, read));
  });
}

function reset() {
  state = rest;
}

function step(inputs) {
  const next = run(reservoir, [...inputs, ...state]);
  leaks.forEach((leak, i) => {
    next[i] = f(state[i] + f(leak * f(next[i] - state[i])));
  });
  state = next;
  const last = layers.reduce((values, units) => run(units, values), state);
  return Array.from({ length: actions }, (_, action) => {
    const y = dot(0, alphas, last.filter((_, i) => i %% actions === action));
    return %s;
  });
}`

const exportPython = `reservoir = %s
leaks = %s
layers = [%s]
alphas = %s
rest = %s
actions = %d


def dot(total, weights, values):
    for weight, value in zip(weights, values):
        total = f(total + f(weight * value))
    return total


def run(units, values):
    return [
        tanh(dot(f(bias), weights, [values[at] for at in places] if places else values))
        for bias, places, weights in units
    ]


def reset():
    global state
    state = rest


def step(inputs):
    global state
    values = run(reservoir, list(inputs) + list(state))
    for i, leak in enumerate(leaks):
        values[i] = f(state[i] + f(leak * f(values[i] - state[i])))
    state = values
    for units in layers:
        values = run(units, values)
    means = [dot(0, alphas, values[action::actions]) for action in range(actions)]
    return [%s for y in means]`

// Export implements [method.Exporter].
func (m *model) Export(language string) (string, error) {
	w := m.wiring
	layers := denseText(m.network.dense)
	if len(m.network.sparse) > 0 {
		layers += ", " + sparseText(m.network.sparse)
	}
	// The network squashes its own outputs, so an action needs only its scale.
	printed := program.Printed(w.ports)
	if w.ports.ActionScale != 0 {
		printed = fmt.Sprintf("f(f(%s) * y)", program.Number(w.ports.ActionScale))
	}
	parts := []any{
		sparseText(w.reservoir.Units), program.Floats(w.reservoir.Leaks), layers,
		program.Floats(m.network.alphas), program.Floats(w.rest), w.actions(), printed,
	}
	return program.Program{
		About:  fmt.Sprintf(exportAbout, program.Manual(w.ports)),
		Inputs: len(w.ports.Inputs),
		JS:     fmt.Sprintf(exportJS, parts...),
		Python: fmt.Sprintf(exportPython, parts...),
	}.Text(language)
}

// denseText writes units that read every value of the layer before.
func denseText(units []denseUnit) string {
	var text strings.Builder
	for _, unit := range units {
		fmt.Fprintf(&text, "  [%s, 0, %s],\n", program.Number(unit.bias), program.Floats(unit.weights))
	}
	return "[\n" + text.String() + "]"
}

// sparseText writes units that read the values that their terms name.
func sparseText(units []reservoir.Unit) string {
	var text strings.Builder
	for _, unit := range units {
		var places []string
		var weights []float32
		for _, term := range unit.Terms() {
			places = append(places, strconv.Itoa(int(term.From)))
			weights = append(weights, term.Weight)
		}
		fmt.Fprintf(&text, "  [%s, [%s], %s],\n",
			program.Number(unit.Bias), strings.Join(places, ", "), program.Floats(weights))
	}
	return "[\n" + text.String() + "]"
}
