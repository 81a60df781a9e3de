package evolution

import (
	"encoding/json"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/task"
)

// model is a genome on its task. It implements [method.Exporter].
type model struct {
	problem scoring.Problem
	genome  *senn.Genome
}

// Load implements [method.Method].
func (Method) Load(problem method.Problem, saved json.RawMessage) (method.Model, error) {
	genome, err := senn.ParseGenome(saved, ShapeOf(problem))
	if err != nil {
		return nil, input.KeyErrorf("model", "%v", err)
	}
	return model{problem: scoringProblem(problem), genome: genome}, nil
}

// Assess implements [method.Model].
func (m model) Assess() task.Assessment { return m.problem.Task.Assess(m.Assessed()) }

// Assessed implements [engram/engine/internal/trials.Model]. It gives a kernel, since a test
// may run to millions of steps.
func (m model) Assessed() task.Network {
	network := m.problem.NewNetwork()
	network.Express(m.genome)
	return network
}

// Replay implements [method.Model]. It uses the readable network, which can show its inside.
func (m model) Replay(scene task.Scene) (*task.Replay, error) {
	ports := m.problem.Task.Ports()
	network := senn.NewNetwork(m.problem.Shape, m.genome)
	network.InputNames = ports.Inputs
	network.OutputNames = ports.Outputs
	return m.problem.Task.Play(network, scene)
}

// Workings plays a scene as Replay does, and records one node's arithmetic.
func (m model) Workings(scene task.Scene, watch senn.Watch) (*senn.Workings, error) {
	shape := m.problem.Shape
	if watch.Node < shape.Inputs || watch.Node >= shape.Inputs+shape.Nodes() {
		return nil, input.Errorf("node %d is neither a hidden node nor an output", watch.Node)
	}
	_, acts := m.problem.Task.(task.Episodic)
	network := senn.NewNetwork(shape, m.genome)
	workings := network.Watch(watch, acts)
	_, err := m.problem.Task.Play(network, scene)
	return workings, err
}

// Knockouts returns the training score of a genome without each of its genes in turn.
func Knockouts(problem method.Problem, genome *senn.Genome) []task.Score {
	scored := scoringProblem(problem)
	network := scored.NewNetwork()
	scores := make([]task.Score, len(genome.Genes))
	for i := range scores {
		network.Express(scoring.WithoutGene(genome, i))
		scored.Task.Score(network, &scores[i])
	}
	return scores
}

// Simplify drops genes and conditions, one at a time, for as long as that changes
// neither the training score nor the held-out test. It never picks what does better
// on the test, so the test stays a fair one.
func Simplify(problem method.Problem, genome *senn.Genome) *senn.Genome {
	scored := scoringProblem(problem)
	network := scored.NewNetwork()
	network.Express(genome)
	original := scored.Task.Assess(network)

	var score task.Score
	return scoring.Prune(genome, func(simpler *senn.Genome) bool {
		// The training score comes first, since the test costs far more.
		network.Express(simpler)
		scored.Task.Score(network, &score)
		if score.Fitness != original.Fitness || score.Solved != original.Solved {
			return false
		}
		assessment := scored.Task.Assess(network)
		sameTest := original.Test == nil || assessment.Test.Passed == original.Test.Passed
		return sameTest && assessment.Optimal == original.Optimal
	})
}
