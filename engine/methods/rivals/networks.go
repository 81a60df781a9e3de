package rivals

import (
	"engram/engine/internal/lanes"
	"engram/engine/method"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/task"
)

// networks turns models into networks that a task can run. It reuses its storage,
// so each network is valid only until the next is asked for.
type networks struct {
	network *recurrent.Network
	batch   recurrent.Batch    // nil if the build or the task has no use for SIMD
	alone   [1]recurrent.Model // what the batch holds while it runs a single model
}

func newNetworks(problem method.Problem) *networks {
	ports := problem.Task.(task.Scored).Ports()
	inputs, outputs := ports.Shape()
	n := &networks{network: recurrent.NewNetwork(ports)}
	// The networks of a fleet have one output each.
	canUseFleet := problem.Info.Offers(task.Episodes) && outputs == 1
	if canUseFleet || problem.Info.Offers(task.Labels) {
		n.batch = recurrent.NewBatch(inputs, outputs)
	}
	return n
}

// plain returns a model's network, which takes one step at a time.
func (n *networks) plain(model *recurrent.Model) *recurrent.Network {
	n.network.Load(model)
	return n.network
}

// fastest returns a model's network, which also offers the task SIMD if it can.
func (n *networks) fastest(model *recurrent.Model) task.Network {
	network := n.plain(model)
	if n.batch == nil {
		return network
	}
	n.alone[0] = *model
	n.batch.Load(n.alone[:])
	return batchedNetwork{network, n.batch}
}

// A batchedNetwork is also a [lanes.Batcher] and a [lanes.TapeReader].
type batchedNetwork struct {
	*recurrent.Network
	batch recurrent.Batch
}

func (b batchedNetwork) Fleet() lanes.Fleet { return b.batch }

func (b batchedNetwork) ReadTapes(tapes *task.Tapes, dst []float32) { b.batch.ReadTapes(tapes, dst) }

// team is some models as a [task.Team] and a [lanes.Batcher].
type team struct {
	networks *networks
	models   []recurrent.Model
}

func (t team) Size() int { return len(t.models) }

func (t team) Member(index int) task.Network { return t.networks.plain(&t.models[index]) }

func (t team) Fleet() lanes.Fleet {
	if t.networks.batch == nil {
		return nil
	}
	t.networks.batch.Load(t.models)
	return t.networks.batch
}
