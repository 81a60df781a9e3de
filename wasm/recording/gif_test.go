package recording_test

import (
	"bytes"
	"image"
	"image/gif"
	"math/rand/v2"
	"testing"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/playback"
	"engram/wasm/recording"
)

// noisyType sets each line as a patch of noise, which no GIF can pack.
type noisyType struct{ random *rand.ChaCha8 }

func (n noisyType) Set(string, float64, bool) *image.Alpha {
	ink := image.NewAlpha(image.Rect(0, 0, 240, 120))
	_, _ = n.random.Read(ink.Pix) // It never fails.
	return ink
}

func TestABusyGIFGivesUpFramesAndKeepsItsLengthAndItsLimit(t *testing.T) {
	spec, err := engine.ParseKeys(map[string]string{"task": "pendulum"})
	if err != nil {
		t.Fatal(err)
	}
	studio := recording.Studio{
		Play: func(call.Staging) (*playback.Replay, error) {
			return playback.Of(engine.ReplayUntrained(spec, engine.Scene{}))
		},
		Typeface: noisyType{rand.NewChaCha8([32]byte{})},
		Progress: func(float64) {},
	}
	var file bytes.Buffer
	if err := studio.Write(&file, call.Script{Format: call.ReplayFormat, Speed: 1, Shots: make([]call.Shot, 1)}); err != nil {
		t.Fatal(err)
	}
	size := file.Len()
	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	ticks := 0
	for _, delay := range decoded.Delay {
		ticks += delay
	}
	if frames := len(decoded.Image); size >= 2_000_000 || ticks != 1000 || frames >= 200 || frames < 40 {
		t.Errorf("it has %d bytes, and %d frames in %d hundredths of a second", size, frames, ticks)
	}
}
