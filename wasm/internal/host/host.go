// Package host writes the messages that the page posts to its parent window, the
// host. The page can post only a [Message], and only this package can fill one, so
// each passes the engine's rules on private data.
package host

import (
	"encoding/json"

	"engram/engine"
)

// Message is news for the host. docs/embedding.md lists its types and their fields.
type Message struct{ fields map[string]any }

// MarshalJSON writes the message as the host receives it.
func (m Message) MarshalJSON() ([]byte, error) { return json.Marshal(m.fields) }

// Ready tells that the page has started.
func Ready() Message { return Message{map[string]any{"type": "ready"}} }

// Progress tells how far a search has come.
func Progress(progress engine.Progress) Message {
	return Message{map[string]any{
		"type": "progress", "evaluations": progress.Evaluations, "fitness": progress.Fitness,
	}}
}

// Done tells that a search has ended.
func Done(result engine.Result) Message {
	return Message{map[string]any{"type": "done", "result": result.Public(engine.InMessage)}}
}

// Error tells that something was refused or failed.
func Error(err error) Message {
	return Message{map[string]any{"type": "error", "message": engine.PublicMessage(err)}}
}
