package recurrent

import (
	"fmt"
	"strconv"
	"strings"

	"engram/engine/methods/internal/program"
)

// jsProgram and pythonProgram are [Network.Step] in those languages.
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
    potentials[i] = Math.abs(y) < f($MIN_POTENTIAL) ? 0 : y;
    activities[i] = $SIGMOID(potentials[i]);
    values.push(activities[i]);
  });
  return potentials.slice(-$OUTPUTS).map((y) => $PRINTED);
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
        potentials[i] = 0.0 if abs(y) < f($MIN_POTENTIAL) else y
        activities[i] = $SIGMOID(potentials[i])
        values.append(activities[i])
    return [$PRINTED for y in potentials[-$OUTPUTS:]]
`

// Program returns the network as a standalone program. title is the first sentence
// of its opening comment.
func (n *Network) Program(title string) program.Program {
	var sources, weights strings.Builder
	for _, synapses := range n.synapses {
		var sourceRow []string
		var weightRow []float32
		for _, s := range synapses {
			sourceRow = append(sourceRow, strconv.Itoa(int(s.source)))
			weightRow = append(weightRow, s.weight)
		}
		fmt.Fprintf(&sources, "  [%s],\n", strings.Join(sourceRow, ", "))
		fmt.Fprintf(&weights, "  %s,\n", program.Floats(weightRow))
	}
	placeholders := strings.NewReplacer(
		"$BIASES", program.Floats(n.model.Biases),
		"$TAUS", program.Floats(n.model.Taus),
		"$SOURCES", "[\n"+sources.String()+"]",
		"$WEIGHTS", "[\n"+weights.String()+"]",
		"$MIN_POTENTIAL", program.Number(minPotential),
		"$SIGMOID", string(n.model.Sigmoid),
		"$OUTPUTS", strconv.Itoa(n.outputs),
		"$PRINTED", program.Printed(n.ports),
	)
	return program.Program{
		About:  title + "\n\n" + program.Manual(n.ports),
		Inputs: n.inputs,
		JS:     placeholders.Replace(jsProgram),
		Python: placeholders.Replace(pythonProgram),
	}
}
