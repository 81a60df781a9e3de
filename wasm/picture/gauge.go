package picture

import (
	"math"
	"slices"

	"engram/chart"
)

// The measures of the card that shows the memory, in pixels.
const (
	gaugeHeight  = 42
	gaugePadding = 7
	gaugeLeast   = 112 // its least width
)

// addGauge adds the state that remembers, on a card that moves with the mouse.
func (v *mazeView) addGauge(p *Picture, position float64) {
	gauge := v.marks.Memory
	if gauge == nil || v.Inside == nil || !v.annotated {
		return
	}
	frame, _, _ := between(position, len(v.Maze.Frames))
	value, level := gauge.Read(v.Inside, frame)
	at := v.shortOfCheese(poseAt(v.track(), position), v.atLeast(leastMouse))
	const heading = "memory"
	// Bold letters and digits are wider than the estimate.
	textWidth := max(chart.TextWidth(gauge.Name), 1.25*chart.TextWidth(heading+"  "+value))
	card := v.cardBeside(at, max(gaugeLeast, textWidth+2*gaugePadding))

	x, y := card.middle()
	left, right := card.left+gaugePadding, card.right()-gaugePadding
	onBar := func(level float64) float64 { return mix(left+2, right-2, clamp(level, 0, 1)) }
	p.Moving = append(p.Moving,
		v.leader(at, card),
		box(x, y, card.width+2, card.height+2, 7, chart.Green),
		box(x, y, card.width, card.height, 6, chart.Surface),
		stroke(onBar(0), y, onBar(1), y, 5, chart.Rule),
		stroke(onBar(gauge.Scale.Level(0)), y, onBar(level), y, 5, chart.Green),
		disc(onBar(level), y, 4, chart.Green),
	)
	p.Labels = append(slices.DeleteFunc(p.Labels, card.touches),
		Label{X: left, Y: y - 12, Text: heading, Colour: chart.Green, Bold: true},
		Label{X: right, Y: y - 12, Text: value, Anchor: "end", Colour: chart.Ink},
		Label{X: left, Y: y + 12, Text: gauge.Name, Colour: chart.Muted},
	)
}

// cardBeside places a card of some width near the mouse, and within the view.
func (v *mazeView) cardBeside(mouse pose, width float64) rect {
	const edge = 4
	x, y := v.besideMouse(mouse, width)
	if v.Maze.Signal != nil && v.turned {
		x, y = v.besideCorridor(mouse, width)
	}
	return rect{
		left:  clamp(x-width/2, v.area.left+edge, v.area.right()-width-edge),
		top:   clamp(y-gaugeHeight/2, v.area.top+edge, v.area.bottom()-gaugeHeight-edge),
		width: width, height: gaugeHeight,
	}
}

// besideMouse returns the middle of a card. In line with the start it is to one side of the mouse,
// away from any signal. As the mouse leaves that line, the card slides round to the south of it.
func (v *mazeView) besideMouse(mouse pose, width float64) (x, y float64) {
	const slideSquares = 2.5
	side := 1.0
	if v.Maze.Signal != nil {
		side = -v.gapSide()
	}
	swing := clamp(math.Abs(mouse.x-v.axis())/slideSquares, 0, 1) * math.Pi / 2
	right, down := v.toScreen(side*math.Cos(swing), math.Sin(swing))

	// The middle goes round a rectangle that keeps the card clear of the mouse and its sight.
	clearance := max(1.3, v.girth/2)*v.square + 3
	stretch := 1 / max(math.Abs(right), math.Abs(down))
	x, y = v.pixel(mouse.x, mouse.y)
	return x + stretch*right*(clearance+width/2), y + stretch*down*(clearance+gaugeHeight/2)
}

// besideCorridor returns the middle of a card that runs along a corridor that lies across the
// picture. It stops short of the room, where it would hide the mouse's choice.
func (v *mazeView) besideCorridor(mouse pose, width float64) (x, y float64) {
	side, clearance := -v.gapSide(), v.girth/2*v.square+4
	if v.index == alone {
		// The ruler and the page's buttons are below the corridor, so the card goes above any gap and its label.
		side, clearance = -1, 1.5*v.square+20
	}
	x, y = v.pixel(v.axis(), mouse.y)
	room, _ := v.pixel(v.axis(), v.rowOf(v.Maze.Signal.Corridor+1)+v.girth/2)
	return min(x, room-width/2-10), y + side*(clearance+gaugeHeight/2)
}

// leader draws a line from just beside the mouse to the nearest point of a card.
func (v *mazeView) leader(mouse pose, card rect) Shape {
	x, y := v.pixel(mouse.x, mouse.y)
	toX, toY := clamp(x, card.left+2, card.right()-2), clamp(y, card.top+2, card.bottom()-2)
	skipped := min(1, 0.4*v.square*v.atLeast(leastMouse)/math.Hypot(toX-x, toY-y))
	return stroke(mix(x, toX, skipped), mix(y, toY, skipped), toX, toY, 1.2, chart.Green)
}
