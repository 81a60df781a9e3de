package request

import "engram/wasm/call"

// Pending is an action of the visitor's that waits for an answer, such as opening a
// file. It holds one action at most, and a newer one takes its place. The zero Pending
// holds none.
type Pending struct{ poll func() }

// Await sets the action, which runs in the first [Pending.Poll] after the answer arrives.
func Await[Q, A any](p *Pending, c *Cache, what call.Call[Q, A], query Q, then func(A, error)) {
	c.tickets++
	ticket := c.tickets
	p.poll = func() {
		answer := Ask(c, what, query, "ticket", ticket)
		if answer.Arrived {
			p.Cancel()
			then(answer.Value, answer.Err)
		}
	}
}

// Poll asks for the answer, and runs the action if that has arrived. Call it in each update.
func (p *Pending) Poll() {
	if p.poll != nil {
		p.poll()
	}
}

// Cancel drops the action.
func (p *Pending) Cancel() { p.poll = nil }

// Waiting reports whether there is an action.
func (p *Pending) Waiting() bool { return p.poll != nil }
