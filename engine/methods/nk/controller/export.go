package controller

import (
	"fmt"
	"strconv"
	"strings"

	"engram/engine/methods/internal/program"
	"engram/engine/methods/internal/reservoir"
)

const exportAbout = `An NK ensemble from Engram, which controls a cart with two poles.

Inputs: the cart's position over 2.4 m, then each pole's angle over 36 degrees.
Output: the force on the cart, in newtons.

A unit is a bias, the places of the values that it reads (0 for all), and their weights.
The reservoir reads the inputs and then its own last state. Each further layer
reads the one before, and the force is a weighted mean of the last.`

const exportJS = `const reservoir = %s;
const layers = [%s];
const alphas = %s;
const rest = %s;
let state;

function dot(sum, weights, values) {
  return weights.reduce((total, weight, i) => f(total + f(weight * values[i])), sum);
}

function run(units, values) {
  return units.map(([bias, places, weights]) => tanh(dot(f(bias), weights, places ? places.map((at) => values[at]) : values)));
}

function reset() {
  state = rest;
}

function step(inputs) {
  state = run(reservoir, [...inputs, ...state]);
  const outputs = layers.reduce((values, units) => run(units, values), state);
  return [f(%d * dot(0, alphas, outputs))];
}`

const exportPython = `reservoir = %s
layers = [%s]
alphas = %s
rest = %s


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
    values = state = run(reservoir, list(inputs) + list(state))
    for units in layers:
        values = run(units, values)
    return [f(%d * dot(0, alphas, values))]`

// Export implements [method.Exporter].
func (m *model) Export(lang string) (string, error) {
	var taps strings.Builder
	for _, tap := range m.readout.taps {
		fmt.Fprintf(&taps, "  [%s, 0, %s],\n", program.Number(tap.bias), program.Floats(tap.weights))
	}
	layers := "[\n" + taps.String() + "]"
	if len(m.readout.mixers) > 0 {
		layers += ", " + unitsText(m.readout.mixers)
	}
	data := []any{unitsText(m.wiring.reservoir.Units), layers, program.Floats(m.readout.alphas), program.Floats(m.wiring.rest), int(m.wiring.episodic.Ports().ActionScale)}
	return program.Program{
		About: exportAbout, Inputs: sensorCount, JS: fmt.Sprintf(exportJS, data...), Python: fmt.Sprintf(exportPython, data...),
	}.Text(lang)
}

// unitsText writes units that read a list of their inputs and then their links' sources.
func unitsText(units []reservoir.Unit) string {
	var text strings.Builder
	for _, unit := range units {
		var places []string
		var weights []float32
		for _, link := range unit.Terms() {
			places, weights = append(places, strconv.Itoa(int(link.From))), append(weights, link.Weight)
		}
		fmt.Fprintf(&text, "  [%s, [%s], %s],\n", program.Number(unit.Bias), strings.Join(places, ", "), program.Floats(weights))
	}
	return "[\n" + text.String() + "]"
}
