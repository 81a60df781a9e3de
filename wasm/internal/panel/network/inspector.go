// Package network has the panels that look inside a network: its nodes at the playhead,
// and its states over time.
package network

import (
	"slices"

	"engram/engine"
	"engram/engine/task"
	"engram/wasm/call"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/request"
	"engram/wasm/playback"
)

// NoCase stands for no second case.
const NoCase = -1

// Inspector follows the lab's take. The panels share one, so that they agree on the chosen node.
type Inspector struct {
	Genome *engine.Genome // of the take; nil for a network that has none
	// Comparison lays a second case over the take. While that is on its way, the last
	// comparison is still drawn, but nothing is said about it.
	Comparison *inside.Comparison
	Against    int // the second case, or NoCase
	Memory     inside.Place
	Remembers  bool // Memory is set

	take     lab.Take
	compared bool // Comparison is of take and Against
	pairing  pairing
	chosen   task.Node // by the visitor; it is kept by name, since the next network may have other nodes
}

// pairing is what the choice of a second case depends on.
type pairing struct {
	shown, cases int
	alone        bool // the case on show has no natural partner
	falseSignal  bool
}

// InspectorOf returns the inspector that a task's panels share.
func InspectorOf(env *panel.Env) *Inspector { return panel.Shared[Inspector](env) }

// Follow catches up with the lab.
func (in *Inspector) Follow(l *lab.Lab) { in.FollowTake(l.Requests, l.Take()) }

// InStep reports whether the Comparison is of the take that is being followed.
func (in *Inspector) InStep() bool { return in.compared }

// FollowTake catches up with any take.
func (in *Inspector) FollowTake(requests *request.Cache, take lab.Take) {
	if take.Replay == nil || take.Replay.Inside == nil {
		*in = Inspector{chosen: in.chosen}
		return
	}
	if take.Replay != in.take.Replay {
		in.start(take)
	}
	if in.compared {
		return
	}
	name := "Your own"
	if !lab.IsOwn(take.Scene) {
		name = take.Replay.Cases[take.Scene.Case]
	}
	names, replays := []string{name}, []*playback.Replay{take.Replay}
	if in.Against != NoCase {
		staging := call.Staging{Subject: take.Shown.Subject, Scene: engine.Scene{Case: in.Against}}
		other := request.Ask(requests, call.Replay, staging, take.Shown.ID, staging.Scene)
		if !other.Arrived {
			return
		}
		if other.OK() {
			names = append(names, take.Replay.Cases[in.Against])
			replays = append(replays, other.Value)
		}
	}
	in.adopt(inside.Compare(names, replays...))
}

func (in *Inspector) start(take lab.Take) {
	in.take = take
	in.compared = false
	in.Genome = nil
	if take.Replay.Inside.States > 0 {
		in.Genome, _ = engine.ParseGenome(take.Shown.Model) // It has just been played.
	}
	now := pairing{
		shown: take.Scene.Case, cases: len(take.Replay.Cases),
		alone: lab.IsOwn(take.Scene) || take.Replay.IsControl(), falseSignal: take.Scene.FalseSignal,
	}
	if now != in.pairing {
		in.pairing = now
		in.Against = now.partner()
	}
}

// partner returns the case most worth comparing with. Cases come in pairs: left and right, yes and no.
func (p pairing) partner() int {
	switch {
	case p.falseSignal:
		return p.shown // The case as it was has the signal on the other side.
	case p.alone:
		return NoCase
	case p.shown^1 < p.cases:
		return p.shown ^ 1
	default:
		return p.shown - 1
	}
}

func (in *Inspector) adopt(comparison *inside.Comparison) {
	in.Comparison = comparison
	in.compared = true
	memory, found := comparison.Memory(in.Memory)
	// Where the inputs nearly always differ, any state differs too, so none is marked.
	// The steps after one case has ended say nothing of that.
	shared := 0
	for _, attempt := range comparison.Attempts {
		shared += attempt.Shared()
	}
	alike := len(comparison.Differs) - differingSteps(comparison)
	in.Remembers = found && 4*alike > shared
	if in.Remembers {
		in.Memory = memory
	}
}

// Overlay lays a case over the one on show, or with [NoCase] takes it away.
func (in *Inspector) Overlay(against int) {
	if against < in.pairing.cases {
		in.Against = against
		in.compared = false
	}
}

// Nodes returns those of the network that is playing, or nil.
func (in *Inspector) Nodes() []task.Node {
	if in.take.Replay == nil {
		return nil
	}
	return in.take.Replay.Inside.Nodes
}

// Choose makes one of some nodes the chosen one. An input has nothing to show.
func (in *Inspector) Choose(nodes []task.Node, node int) {
	if node >= 0 && node < len(nodes) && nodes[node].Layer > 0 {
		in.chosen = nodes[node]
	}
}

// Chosen returns the visitor's choice among some nodes, or else the one that last held a
// memory, or else the first that is no input.
func (in *Inspector) Chosen(nodes []task.Node) int {
	if node := slices.Index(nodes, in.chosen); node >= 0 {
		return node
	}
	if in.Memory.Node < len(nodes) && nodes[in.Memory.Node].Layer > 0 {
		return in.Memory.Node
	}
	return slices.IndexFunc(nodes, func(node task.Node) bool { return node.Layer > 0 })
}

// Holds reports whether a state is the memory.
func (in *Inspector) Holds(place inside.Place) bool { return in.Remembers && in.Memory == place }
