// Package recording makes a PNG or a GIF of the world, in a worker. It paints the shapes of
// package picture itself, so it needs no canvas and no WebGL, and its files do not depend on
// the size of the window. They hold pixels and nothing else.
package recording

import (
	"errors"
	"image"
	"image/png"
	"io"

	"engram/wasm/call"
	"engram/wasm/playback"
)

// A picture is laid out in these units, and then magnified.
const width, height = 640, 360

// A film has hundreds of mice in each frame, so it is smaller and has fewer frames.
const (
	stillScale, replayScale, filmScale = 3, 1.5, 1
	replayRate, filmRate               = 20, 10 // frames a second
)

// A Typeface draws words.
type Typeface interface {
	// Set returns the ink of one line, at a size in pixels. The mask starts at (0, 0), is as wide
	// as the line, and has the line's middle at half its height.
	Set(text string, size float64, bold bool) *image.Alpha
}

// Studio is what it takes to make a picture.
type Studio struct {
	Play     func(call.Staging) (*playback.Replay, error)
	Typeface Typeface
	Progress func(share float64) // It is told of every few per cent.
}

// A scene is a shot that has been played.
type scene struct {
	replay       *playback.Replay
	title, label string
	countsSteps  bool // its caption tells the step
}

// Write makes the picture of a script.
func (s Studio) Write(w io.Writer, script call.Script) error {
	if len(script.Shots) == 0 {
		return errors.New("there is nothing to show")
	}
	playing := s.stage(0, 0.15)
	var scenes []*scene
	for i, shot := range script.Shots {
		replay, err := s.Play(shot.Staging)
		if err != nil {
			return err
		}
		replay.Marks.Memory = shot.Memory
		scenes = append(scenes, &scene{replay, script.Title, shot.Label, script.Format != call.FilmFormat})
		playing(float64(i+1) / float64(len(script.Shots)))
	}

	colours := themeColours(script.Dark)
	switch script.Format {
	case call.FilmFormat:
		return s.writeGIF(w, newPainter(filmScale, colours, s.Typeface), filmClips(scenes), filmRate)
	case call.ReplayFormat:
		clips := []clip{replayClip(scenes[0], script.Speed)}
		return s.writeGIF(w, newPainter(replayScale, colours, s.Typeface), clips, replayRate)
	default:
		return png.Encode(w, newPainter(stillScale, colours, s.Typeface).paint(scenes[0], script.Position))
	}
}

// stage returns a function that reports the progress of one part of the work.
func (s Studio) stage(from, to float64) func(share float64) {
	reported := from
	return func(share float64) {
		if whole := from + (to-from)*share; whole-reported >= 0.02 {
			reported = whole
			s.Progress(whole)
		}
	}
}
