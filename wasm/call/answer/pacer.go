package answer

import (
	"context"
	"time"

	"engram/engine"
	"engram/wasm/call"
)

// An easy task is solved faster than anyone can watch. The watching pace
// lingers over a few unsolved champions, evenly spaced on the learning curve's
// logarithmic axis.
const (
	linger        = 2 * time.Second
	mostLingers   = 5
	lingerSpacing = 3 // times as many evaluations as at the last one
)

// Pacer holds a search back as the page orders.
type Pacer struct {
	orders chan call.Pace
	cancel context.CancelFunc
	pace   call.Pace

	reported bool
	fitness  float64
	lingers  int
	earliest int // evaluations before the next linger
}

// NewPacer returns a pacer, and the context that it cancels at [call.Stop].
func NewPacer(pace call.Pace) (*Pacer, context.Context) {
	ctx, cancel := context.WithCancel(context.Background())
	return &Pacer{orders: make(chan call.Pace, 1), cancel: cancel, pace: pace}, ctx
}

// Order changes the pace. It never blocks.
func (p *Pacer) Order(pace call.Pace) {
	if pace == call.Stop {
		p.cancel()
	}
	select {
	case <-p.orders: // superseded
	default:
	}
	p.orders <- pace
}

// Wait is called with each progress report, and returns when the search may go on.
func (p *Pacer) Wait(progress engine.Progress) {
	gained := progress.Model != nil && (!p.reported || progress.Fitness != p.fitness)
	if gained {
		p.reported = true
		p.fitness = progress.Fitness
	}
	if p.pace == call.Step {
		p.pace = call.Paused
	}
	select {
	case p.pace = <-p.orders:
	default:
	}
	lingerIsDue := p.lingers < mostLingers && progress.Evaluations >= p.earliest
	if gained && p.pace == call.Watch && !progress.Solved && lingerIsDue {
		p.lingers++
		p.earliest = lingerSpacing * progress.Evaluations
		select {
		case p.pace = <-p.orders:
		case <-time.After(linger):
		}
	}
	for p.pace == call.Paused {
		p.pace = <-p.orders
	}
}
