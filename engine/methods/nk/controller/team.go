package controller

import (
	"engram/engine/internal/lanes"
	"engram/engine/methods/nk"
	"engram/engine/task"
)

// entryTeam is some entries of the tables, as a [task.Team]. Each member is the
// network of one output, under one setting of its probes.
type entryTeam struct {
	wiring  *wiring
	entries []nk.Member
	network *network     // that of the member last asked for
	member  task.Network // the same, as a task gets it
	fleet   lanes.Fleet  // nil if the kernels cannot run these networks
}

func newEntryTeam(w *wiring) *entryTeam {
	team := &entryTeam{wiring: w, network: w.newNetwork()}
	team.member = w.batched(team.network).fastest()
	team.fleet = newEntryFleet(team)
	return team
}

// Size implements [task.Team].
func (t *entryTeam) Size() int { return len(t.entries) }

// Member implements [task.Team].
func (t *entryTeam) Member(index int) task.Network {
	t.networkOf(index)
	return t.member
}

// Fleet implements [lanes.Batcher].
func (t *entryTeam) Fleet() lanes.Fleet { return t.fleet }

func (t *entryTeam) networkOf(index int) *network {
	t.wiring.connect(t.network, t.entries[index:index+1]...)
	return t.network
}

// batchedNetwork is a network whose copies can run side by side.
type batchedNetwork struct {
	*network
	fleet loadableFleet // nil if the kernels cannot run this network
}

// A loadableFleet runs one readout in all its lanes. It is an interface because the
// compiler copies, for each width of vector, all code whose types hold a SIMD type.
type loadableFleet interface {
	lanes.Fleet
	load(r *readout)
	// appendState appends the state of a lane's reservoir to dst.
	appendState(dst []float32, lane int) []float32
}

func (w *wiring) batched(n *network) batchedNetwork {
	return batchedNetwork{network: n, fleet: newEnsembleFleet(w)}
}

// Fleet implements [lanes.Batcher]. Its lanes have the outputs that the network has now.
func (b batchedNetwork) Fleet() lanes.Fleet {
	if b.fleet == nil {
		return nil
	}
	b.fleet.load(b.readout)
	return b.fleet
}
