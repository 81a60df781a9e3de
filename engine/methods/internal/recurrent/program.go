package recurrent

import (
	"strconv"
	"strings"

	"engram/engine/methods/internal/program"
)

const jsProgram = `
const biases = $BIASES;
const taus = $TAUS;
// Each neuron's links. A source is an index into the inputs, followed by the
// neurons' previous activities, followed by their present ones.
const sources = $SOURCES;
const weights = $WEIGHTS;

let activities, potentials;

function reset() {
  activities = biases.map(() => 0);
  potentials = biases.map(() => 0);
}

function step(inputs) {
  const values = [...inputs, ...activities];
  biases.forEach((y, i) => {
    sources[i].forEach((source, j) => (y = f(y + f(weights[i][j] * values[source]))));
    if (taus.length > 0) y = f(potentials[i] + f(f(y - potentials[i]) / taus[i]));
    potentials[i] = Math.abs(y) < f($TINY) ? 0 : y;
    activities[i] = $SIGMOID(potentials[i]);
    values.push(activities[i]);
  });
  return potentials.slice(-$OUTPUTS).map((y) => $OUTPUT);
}
`

const pythonProgram = `
biases = $BIASES
taus = $TAUS
# Each neuron's links. A source is an index into the inputs, followed by the
# neurons' previous activities, followed by their present ones.
sources = $SOURCES
weights = $WEIGHTS

activities, potentials = [], []


def reset():
    activities[:] = potentials[:] = [0.0] * len(biases)


def step(inputs):
    values = inputs + activities
    for i, y in enumerate(biases):
        for source, weight in zip(sources[i], weights[i]):
            y = f(y + f(weight * values[source]))
        if taus:
            y = f(potentials[i] + f(f(y - potentials[i]) / taus[i]))
        potentials[i] = 0.0 if abs(y) < f($TINY) else y
        activities[i] = $SIGMOID(potentials[i])
        values.append(activities[i])
    return [$OUTPUT for y in potentials[-$OUTPUTS:]]
`

// Program returns the network as a standalone program. output is an expression,
// in both languages, for what to print of an output's potential y.
func (n *Network) Program(about, output string) program.Program {
	sources, weights := "[\n", "[\n"
	for _, synapses := range n.synapses {
		from, row := make([]string, len(synapses)), make([]float32, len(synapses))
		for j, s := range synapses {
			from[j], row[j] = strconv.Itoa(int(s.source)), s.weight
		}
		sources += "  [" + strings.Join(from, ", ") + "],\n"
		weights += "  " + program.Floats(row) + ",\n"
	}
	fill := strings.NewReplacer(
		"$BIASES", program.Floats(n.model.Biases), "$TAUS", program.Floats(n.model.Taus),
		"$SOURCES", sources+"]", "$WEIGHTS", weights+"]", "$TINY", program.Number(tiny),
		"$SIGMOID", string(n.model.Sigmoid), "$OUTPUTS", strconv.Itoa(n.outputs), "$OUTPUT", output,
	)
	return program.Program{About: about, Inputs: n.inputs, JS: fill.Replace(jsProgram), Python: fill.Replace(pythonProgram)}
}
