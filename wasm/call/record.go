package call

import "engram/wasm/playback"

// Record is the name of the call that [Workers.Record] makes. Its query is a [Script], its
// progress a share from 0 to 1, and its answer the file in base64.
const Record = "record"

// Format is a kind of picture.
type Format string

// The formats.
const (
	StillFormat  Format = "still"  // a PNG of one moment of one shot
	ReplayFormat Format = "replay" // a GIF of one shot
	FilmFormat   Format = "film"   // a GIF of a search, with a shot for each highlight
)

// Script says what a picture shows. It holds all that the picture needs, so the page may move on meanwhile.
type Script struct {
	Format Format `json:"format"`
	Title  string `json:"title"`
	Shots  []Shot `json:"shots"`
	Dark   bool   `json:"dark,omitempty"`

	Position float64 `json:"position,omitempty"` // of a still, in frames
	Speed    float64 `json:"speed,omitempty"`    // of a replay; 1 is normal
}

// Shot is one replay in a picture.
type Shot struct {
	Staging Staging         `json:"staging"`
	Label   string          `json:"label"` // whose replay it is
	Memory  *playback.Gauge `json:"memory,omitempty"`
}
