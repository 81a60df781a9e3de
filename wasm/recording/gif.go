package recording

import (
	"bytes"
	"image/gif"
	"io"
	"math"
)

// A GIF counts time in ticks.
const ticksPerSecond = 100

// bytesPerSecond keeps ten seconds under 2 MB. A shorter GIF may be as large as that too.
const bytesPerSecond = 195_000

// writeGIF writes clips as a GIF that loops. If that comes out too large, it is made again with
// fewer frames a second.
func (s Studio) writeGIF(w io.Writer, p *painter, clips []clip, framesPerSecond int) error {
	seconds := 0.0
	for _, c := range clips {
		seconds += c.moves + c.rests
	}
	limit := bytesPerSecond * max(seconds, longestReplay)
	for ticks := ticksPerSecond / framesPerSecond; ; {
		var file bytes.Buffer
		if err := gif.EncodeAll(&file, animate(p, clips, ticks, s.stage(0.15, 0.9))); err != nil {
			return err
		}
		excess := float64(file.Len()) / limit
		// At two seconds a frame, even noise would fit.
		if excess <= 1 || ticks > 2*ticksPerSecond {
			_, err := file.WriteTo(w)
			return err
		}
		// Frames that lie further apart differ more, so each will be somewhat larger.
		ticks = int(math.Ceil(1.25 * excess * float64(ticks)))
	}
}

// animate paints a frame of the clips at every so many ticks.
func animate(p *painter, clips []clip, ticks int, progress func(share float64)) *gif.GIF {
	a := newAnimation(p.frame.Bounds(), newPalette(p.colours))
	for i, c := range clips {
		total := int(math.Round((c.moves + c.rests) * ticksPerSecond))
		frames := int(math.Round(c.moves*ticksPerSecond)) / ticks
		frames = max(0, min(frames, total/ticks-1)) // The last frame, which follows these, needs its time too.
		for frame := range frames {
			a.add(p.paint(c.scene, c.speed*float64(frame*ticks)/ticksPerSecond), ticks)
			progress((float64(i) + float64(frame)/float64(frames)) / float64(len(clips)))
		}
		const slack = 1e-6 // Rounding must not stop a replay just short of its last step.
		a.add(p.paint(c.scene, c.speed*c.moves+slack), total-frames*ticks)
	}
	return a.finish()
}
