package recording

import (
	"image"
	"strings"

	"engram/chart"
	"engram/engine/display"
	"engram/wasm/picture"
)

// The measures of the caption under the world, and of a label within it.
const (
	captionHeight = 48
	worldHeight   = height - captionHeight
	margin        = 12
	captionSize   = 14
	labelSize     = 12
)

// A painter paints frames: the world, and under it a caption.
type painter struct {
	scale   float64
	colours map[chart.Colour]rgb
	face    Typeface
	inks    map[lettering]*image.Alpha

	frame   *image.RGBA
	still   *image.RGBA // what does not move, painted for stillOf
	stillOf stillKey
}

type stillKey struct {
	scene  *scene
	camera [2]float64
}

// lettering is the arguments of [Typeface.Set].
type lettering struct {
	text string
	size float64
	bold bool
}

func newPainter(scale float64, colours map[chart.Colour]rgb, face Typeface) *painter {
	bounds := image.Rect(0, 0, int(scale*width), int(scale*height))
	return &painter{
		scale: scale, colours: colours, face: face, inks: map[lettering]*image.Alpha{},
		frame: image.NewRGBA(bounds), still: image.NewRGBA(bounds),
	}
}

// paint returns a scene at a position. The next call overwrites the image.
func (p *painter) paint(s *scene, position float64) *image.RGBA {
	world := picture.Of(s.replay, position, width, worldHeight)
	if key := (stillKey{s, world.Camera}); key != p.stillOf {
		p.stillOf = key
		flood(p.worldIn(p.still), p.colours[picture.Wall])
		p.fill(p.still, world.Still())
		p.paintCaption(s)
	}
	copy(p.frame.Pix, p.still.Pix)
	p.fill(p.frame, world.Moving)
	for _, label := range world.Labels {
		p.letter(p.worldIn(p.frame), label, labelSize)
	}
	if s.countsSteps {
		p.letter(p.frame, stepLabel(s, min(int(position), s.replay.Length()-1)), labelSize)
	}
	return p.frame
}

// worldIn returns the part of a frame that the world fills.
func (p *painter) worldIn(frame *image.RGBA) *image.RGBA {
	return frame.SubImage(image.Rect(0, 0, frame.Rect.Dx(), int(p.scale*worldHeight))).(*image.RGBA)
}

func (p *painter) fill(frame *image.RGBA, shapes []picture.Shape) {
	world := p.worldIn(frame)
	for _, shape := range shapes {
		fillShape(world, shape, p.scale, p.colours[shape.Colour])
	}
}

// The middles of the caption's two lines.
const upperLine, lowerLine = worldHeight + 15, worldHeight + 34

// paintCaption says what the task is, whose replay it is, and how that ends.
func (p *painter) paintCaption(s *scene) {
	strip := p.still.Rect
	strip.Min.Y = int(p.scale * worldHeight)
	flood(p.still.SubImage(strip).(*image.RGBA), p.colours[chart.Surface])

	title := picture.Label{X: margin, Y: upperLine, Text: s.title, Colour: chart.Ink, Bold: true}
	p.letter(p.still, title, captionSize)
	label := picture.Label{X: width - margin, Y: upperLine, Text: s.label, Anchor: "end", Colour: chart.Blue, Bold: true}
	p.letter(p.still, p.shortened(label, captionSize, width-3*margin-p.widthOf(title, captionSize)), captionSize)

	room := float64(width - 2*margin)
	if s.countsSteps {
		room -= margin + p.widthOf(stepLabel(s, s.replay.Length()-1), labelSize)
	}
	ending := picture.Label{X: margin, Y: lowerLine, Text: s.replay.Ending(), Colour: chart.Ink}
	p.letter(p.still, p.shortened(ending, labelSize, room), labelSize)
}

func stepLabel(s *scene, step int) picture.Label {
	text := "Step " + display.Count(step) + " of " + display.Count(s.replay.Length()-1)
	return picture.Label{X: width - margin, Y: lowerLine, Text: text, Anchor: "end", Colour: chart.Muted}
}

// shortened drops words from the end of a label until it fits a width.
func (p *painter) shortened(label picture.Label, size, room float64) picture.Label {
	words := strings.Fields(label.Text)
	for len(words) > 1 && p.widthOf(label, size) > room {
		words = words[:len(words)-1]
		label.Text = strings.Join(words, " ") + "…"
	}
	return label
}

func (p *painter) widthOf(label picture.Label, size float64) float64 {
	return float64(p.ink(label, size).Rect.Dx()) / p.scale
}

func (p *painter) ink(label picture.Label, size float64) *image.Alpha {
	key := lettering{label.Text, p.scale * size, label.Bold}
	if p.inks[key] == nil {
		p.inks[key] = p.face.Set(key.text, key.size, key.bold)
	}
	return p.inks[key]
}

// letter draws a label.
func (p *painter) letter(on *image.RGBA, label picture.Label, size float64) {
	ink := p.ink(label, size)
	corner := image.Pt(int(p.scale*label.X), int(p.scale*label.Y)-ink.Rect.Dy()/2)
	switch label.Anchor {
	case "middle":
		corner.X -= ink.Rect.Dx() / 2
	case "end":
		corner.X -= ink.Rect.Dx()
	}
	stamp(on, ink, corner, p.colours[label.Colour])
}
