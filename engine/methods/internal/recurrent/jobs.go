package recurrent

import (
	"math"

	"engram/engine/methods/internal/packet"
	"engram/engine/task"
)

// Put appends the model to a job. A link takes 64 bits: 16 for each end, and 32 for its weight.
func (m *Model) Put(job *packet.Packet) {
	job.PutBool(m.Sigmoid == Logistic)
	job.PutBool(m.Layered)
	job.PutFloat32s(m.Biases)
	job.PutFloat32s(m.Taus)
	job.PutInt(len(m.Links))
	for _, link := range m.Links {
		job.PutUint64(uint64(link.From)<<48 | uint64(link.To)<<32 | uint64(math.Float32bits(link.Weight)))
	}
}

// Take overwrites the model with the next one in a job.
func (m *Model) Take(job *packet.Packet) {
	m.Clear()
	m.Sigmoid = Tanh
	if logistic := job.Bool(); logistic {
		m.Sigmoid = Logistic
	}
	m.Layered = job.Bool()
	m.Biases = job.Float32s(m.Biases)
	m.Taus = job.Float32s(m.Taus)
	for range job.Int() {
		bits := job.Uint64()
		m.Links = append(m.Links, task.Link{
			From:   int(bits >> 48),
			To:     int(uint16(bits >> 32)),
			Weight: math.Float32frombits(uint32(bits)),
		})
	}
}
