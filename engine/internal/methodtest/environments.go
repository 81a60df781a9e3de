package methodtest

import (
	"sync/atomic"

	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// define makes a task of an environment that counts its episodes.
func define(meter *atomic.Int64, d environment.Description, build func() environment.Environment) task.Definition {
	d.New = func(param.Values) environment.Environment { return metered{build(), meter} }
	return environment.Define(d)
}

type metered struct {
	environment.Environment
	episodes *atomic.Int64
}

func (m metered) Reset(random *num.Rand) {
	m.episodes.Add(1)
	m.Environment.Reset(random)
}
