package call

import (
	"encoding/json"

	"engram/engine"
	"engram/site"
	"engram/wasm/playback"
)

// The calls that look into a model, or rewrite it.
var (
	// Overlay is [Replay] for a second case. It has a name of its own so that
	// neither takes the other's place.
	Overlay = Call[Staging, *playback.Replay]{"overlay"}
	// Printed lists the genomes that the paper prints.
	Printed = Call[struct{}, []site.PrintedGenome]{"printed"}
	// Rules reads a genome from text, and answers with its model.
	Rules = Call[Writing, json.RawMessage]{"rules"}
	// Knockouts scores a genome without each of its genes in turn.
	Knockouts = Call[Subject, []engine.Knockout]{"knockouts"}
	// Simplify answers with a genome's model, less what changes no score.
	Simplify = Call[Subject, json.RawMessage]{"simplify"}
	// Export writes a model as a standalone program.
	Export = Call[Translation, string]{"export"}
)

// Writing is a genome as text, for a subject's spec.
type Writing struct {
	Subject Subject `json:"subject"`
	Text    string  `json:"text"`
}

// Translation is a model, and a language that [engine.Export] knows.
type Translation struct {
	Subject  Subject `json:"subject"`
	Language string  `json:"language"`
}
