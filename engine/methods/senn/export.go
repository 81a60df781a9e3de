package senn

import (
	"fmt"
	"strconv"
	"strings"

	standalone "engram/engine/methods/internal/program"
)

const jsNetwork = `
// The weights into each node. Without hidden nodes the inputs feed the outputs.
const hiddenWeights = $HIDDEN;
const outputWeights = $OUTPUT;

// Every node obeys these genes: [state, coefficient, exponents, conditions].
const genes = [
$GENES];

let hiddenNodes, outputNodes, hidden;

function reset() {
  hiddenNodes = hiddenWeights.map(() => Array($STATES).fill(0));
  outputNodes = outputWeights.map(() => Array($STATES).fill(0));
  hidden = hiddenWeights.map(() => 0);
}

// Takes a node's states, s, through one cycle. s[0] carries its input and output.
function update(s, weights, sources) {
  s[0] = f(sources.reduce((sum, x, i) => f(sum + f(weights[i] * x)), 0) - 1);
  const sums = [];
  for (const [state, coefficient, exponents, conditions] of genes) {
    if (!conditions.every(([i, min, max]) => f(min) < s[i] && s[i] < f(max))) continue;
    let term = f(coefficient);
    exponents.forEach((exponent, i) => {
      for (let n = 0; n < exponent; n++) term = f(term * s[i]);
      for (let n = 0; n > exponent; n--) term = s[i] === 0 ? 0 : f(term / s[i]);
    });
    sums[state] = f((sums[state] ?? 0) + term);
  }
  sums.forEach((sum, i) => { s[i] = $NEW; });
  s.forEach((x, i) => { s[i] = Math.abs(x) >= f($TINY) ? Math.max(-$LIMIT, Math.min($LIMIT, x)) : 0; });
  return s[0];
}

// A step is two cycles. The outputs see the hidden nodes of the cycle before.
function step(inputs) {
  let outputs;
  for (let cycle = 0; cycle < 2; cycle++) {
    outputs = outputNodes.map((s, i) => update(s, outputWeights[i], hidden.length > 0 ? hidden : inputs));
    hidden = hiddenNodes.map((s, i) => logistic(update(s, hiddenWeights[i], inputs)));
  }
  return outputs.map((y) => $PRINT);
}`

const pythonNetwork = `
# The weights into each node. Without hidden nodes the inputs feed the outputs.
hidden_weights = $HIDDEN
output_weights = $OUTPUT

# Every node obeys these genes: [state, coefficient, exponents, conditions].
genes = [
$GENES]


def reset():
    global hidden_nodes, output_nodes, hidden
    hidden_nodes = [[0.0] * $STATES for _ in hidden_weights]
    output_nodes = [[0.0] * $STATES for _ in output_weights]
    hidden = [0.0] * len(hidden_weights)


def update(s, weights, sources):
    """Takes a node's states, s, through one cycle. s[0] carries its input and output."""
    total = 0.0
    for weight, x in zip(weights, sources):
        total = f(total + f(weight * x))
    s[0] = f(total - 1)
    sums = {}
    for state, coefficient, exponents, conditions in genes:
        if not all(f(low) < s[i] < f(high) for i, low, high in conditions):
            continue
        term = f(coefficient)
        for x, exponent in zip(s, exponents):
            for _ in range(exponent):
                term = f(term * x)
            for _ in range(-exponent):
                term = f(term / x) if x != 0 else 0.0
        sums[state] = f(sums.get(state, 0.0) + term)
    for i, total in sums.items():
        s[i] = $NEW
    s[:] = [max(-$LIMIT, min($LIMIT, x)) if abs(x) >= f($TINY) else 0.0 for x in s]
    return s[0]


def step(inputs):
    """A step is two cycles. The outputs see the hidden nodes of the cycle before."""
    global hidden
    for _ in range(2):
        outputs = [update(s, w, hidden or inputs) for s, w in zip(output_nodes, output_weights)]
        hidden = [logistic(update(s, w, inputs)) for s, w in zip(hidden_nodes, hidden_weights)]
    return [$PRINT for y in outputs]`

// Export implements [method.Exporter].
func (m model) Export(lang string) (string, error) {
	shape, genome := m.network.shape, m.network.genome
	first := shape.Inputs * shape.Hidden
	hidden, output := "[]", byNode(genome.Weights[first:], shape.Outputs)
	if first > 0 {
		hidden = byNode(genome.Weights[:first], shape.Hidden)
	}
	ports := trialOf(m.problem).Ports()
	manual, printed := standalone.Manual(ports), standalone.Printed(ports)
	fill := func(text, comment, sum string) string {
		if shape.Add {
			sum = "f(s[i] + " + sum + ")"
		}
		return strings.NewReplacer(
			"$HIDDEN", hidden, "$OUTPUT", output, "$GENES", geneTable(genome, comment), "$STATES", strconv.Itoa(shape.States),
			"$NEW", sum, "$TINY", standalone.Number(Tiny), "$LIMIT", standalone.Number(Limit), "$PRINT", printed,
		).Replace(text)
	}
	return standalone.Program{
		About:  fmt.Sprintf("A state-enhanced network, evolved by Engram for the task %s.\n\n%s", m.problem.Info.Name, manual),
		Inputs: shape.Inputs, JS: fill(jsNetwork, "//", "sum"), Python: fill(pythonNetwork, "#", "total"),
	}.Text(lang)
}

// byNode writes a layer's weights, which are stored source by source, with a row
// for each node.
func byNode(weights []float32, nodes int) string {
	sources, turned := len(weights)/nodes, make([]float32, len(weights))
	for i, weight := range weights {
		turned[i%nodes*sources+i/nodes] = weight
	}
	return standalone.Rows(turned, sources)
}

func geneTable(genome *Genome, comment string) string {
	var table strings.Builder
	for _, gene := range genome.Genes {
		var exponents, conditions []string
		for _, exponent := range gene.Exponents[:genome.States] {
			exponents = append(exponents, strconv.Itoa(int(exponent)))
		}
		for _, c := range gene.conditions() {
			conditions = append(conditions, fmt.Sprintf("[%d, %s, %s]", c.State, standalone.Number(c.Min), standalone.Number(c.Max)))
		}
		fmt.Fprintf(&table, "  [%d, %s, [%s], [%s]],  %s %s\n",
			gene.State, standalone.Number(gene.Coefficient), strings.Join(exponents, ", "), strings.Join(conditions, ", "), comment, gene)
	}
	return table.String()
}
