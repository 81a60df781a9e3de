// Package inside works out what the page shows of a network's workings: its
// genes as equations, its states over time, and where it keeps its memory.
package inside

import (
	"fmt"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/task"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
	"engram/wasm/playback"
)

// NoCase stands for no second case.
const NoCase = -1

// Inspector follows the lab's replay. The views of a network share one, so that
// they agree on the chosen node.
type Inspector struct {
	Genome     *engine.Genome // of the replay; nil for a network that has none
	Comparison *Comparison    // for a moment that of the replay before; nil at first
	Against    int            // the case that is laid over the one on show, or NoCase
	Memory     Place
	Remembers  bool // Memory is set

	lab     *lab.Lab
	replay  *playback.Replay
	setting setting
	chosen  task.Node // by the visitor; kept by name, since the next network may have other nodes
	asked   int
}

// setting is what the choice of a second case depends on.
type setting struct {
	task         string
	shown, cases int
	own          bool
}

// Follow catches up with the lab, and reports whether there is a network to show.
func (in *Inspector) Follow(l *lab.Lab) bool {
	replay := l.Replay
	if replay == nil || replay.Inside == nil {
		*in = Inspector{asked: in.asked + 1}
		return false
	}
	if replay == in.replay {
		return true
	}
	in.lab, in.replay, in.Genome = l, replay, nil
	if replay.Inside.States > 0 {
		in.Genome, _ = engine.ParseGenome(l.Replayed.Model) // it has just been played
	}
	own := lab.IsOwn(l.Scene) || replay.Cart != nil
	if now := (setting{l.Replayed.Spec.Get("task"), l.Scene.Case, len(replay.Cases), own}); now != in.setting {
		in.setting, in.Against = now, now.twin()
	}
	in.Overlay(in.Against)
	return true
}

// twin returns the case most worth comparing with. Cases come in pairs: left
// and right, yes and no.
func (s setting) twin() int {
	switch {
	case s.own || s.shown >= s.cases:
		return NoCase
	case s.shown^1 < s.cases:
		return s.shown ^ 1
	default:
		return s.shown - 1
	}
}

// Overlay lays a case over the one on show, or with [NoCase] takes it away.
func (in *Inspector) Overlay(against int) {
	if in.replay == nil {
		return
	}
	in.Against = against
	in.asked++
	asked, replay, name := in.asked, in.replay, "Your own"
	if scene := in.lab.Scene; scene.Case < len(replay.Cases) && !lab.IsOwn(scene) {
		name = replay.Cases[scene.Case]
	}
	if against == NoCase {
		in.adopt(Compare([]string{name}, replay))
		return
	}
	staging := call.Staging{Subject: in.lab.Replayed.Subject, Scene: engine.Scene{Case: against}}
	call.Overlay.Ask(in.lab.Workers, staging, func(other *playback.Replay, err error) {
		switch {
		case asked != in.asked:
		case err != nil:
			in.Overlay(NoCase)
			in.lab.Fail(err)
		default:
			in.adopt(Compare([]string{name, replay.Cases[against]}, replay, other))
		}
	})
}

// adopt marks no memory where the inputs nearly always differ: any state would then differ too.
func (in *Inspector) adopt(c *Comparison) {
	in.Comparison = c
	if memory, found := c.Memory(in.Memory); found && 4*c.differing() < 3*len(c.Differs) {
		in.Memory, in.Remembers = memory, true
	} else {
		in.Remembers = false
	}
}

// Choose makes one of some nodes the chosen one. An input has nothing to show.
func (in *Inspector) Choose(nodes []task.Node, node int) {
	if node >= 0 && node < len(nodes) && nodes[node].Layer > 0 {
		in.chosen = nodes[node]
	}
}

// Chosen returns the visitor's choice among some nodes, or else the one that
// last held a memory, or else the first that is no input.
func (in *Inspector) Chosen(nodes []task.Node) int {
	if node := slices.Index(nodes, in.chosen); node >= 0 {
		return node
	}
	if in.Memory.Node < len(nodes) && nodes[in.Memory.Node].Layer > 0 {
		return in.Memory.Node
	}
	return slices.IndexFunc(nodes, func(n task.Node) bool { return n.Layer > 0 })
}

// Holds reports whether a state is the memory.
func (in *Inspector) Holds(place Place) bool { return in.Remembers && in.Memory == place }

func (c *Comparison) differing() (steps int) {
	for _, differs := range c.Differs {
		if differs {
			steps++
		}
	}
	return steps
}

// Finding says in words what the comparison shows.
func (in *Inspector) Finding() string {
	c := in.Comparison
	if c == nil || len(c.Names) < 2 {
		return ""
	}
	differing := c.differing()
	text := fmt.Sprintf("The inputs differ in %s of %s steps, shown grey. ", display.Count(differing), display.Count(len(c.Differs)-len(c.Attempts)))
	switch {
	case differing == 0:
		return "The network gets the same inputs in both cases, so it has nothing to tell them by."
	case !in.Remembers:
		return text + "Outside them, nothing keeps the two cases apart."
	default:
		return text + "In the others they are the same, yet " + in.seat() + " keeps the two cases apart: that is a memory."
	}
}

// Recall says what the memory holds at a frame, or is "".
func (in *Inspector) Recall(frame int) string {
	if !in.Remembers {
		return ""
	}
	values := in.Comparison.values(in.Memory, frame)
	text := "Memory: " + in.seat() + " is " + Number(float64(values[0]))
	if len(values) > 1 && values[0] == values[1] {
		text += " in both cases"
	} else if len(values) > 1 {
		text += " here, and " + Number(float64(values[1])) + " in “" + in.Comparison.Names[1] + "”"
	}
	return text + "."
}

func (in *Inspector) seat() string {
	node := NodeName(in.Comparison.Nodes[in.Memory.Node])
	if in.Comparison.Stateful {
		return StateName(in.Memory.State) + " of " + node
	}
	return node
}

// NodeName names a node within a sentence or a menu.
func NodeName(node task.Node) string {
	if node.Layer == 2 && !strings.HasPrefix(node.Name, "output ") {
		return "output “" + node.Name + "”"
	}
	return node.Name
}
