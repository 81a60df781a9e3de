package picture

import (
	"fmt"
	"math"
	"strings"

	"engram/engine/tasks/maze"
	"engram/wasm/playback"
)

// Poster draws the world at a position as SVG, for where Ebiten is not running.
func Poster(replay *playback.Replay, position, width, height float64) string {
	p := Of(replay, position, width, height)
	return frame(width, height, outlines(p.Still())+outlines(p.Moving))
}

// Film draws a mouse that runs its maze again and again, as SVG that moves by
// itself. The whole maze must fit the picture.
func Film(replay *maze.Replay, stepsPerSecond, width, height float64) string {
	const samples, rest = 2, 5 // a step; steps at the cheese
	b := newBoard(replay.Grid, 0, 0, width, height)
	var places, angles []string
	last := 0.0
	for i := range samples * (len(replay.Frames) + rest) {
		x, y, angle := pose(replay.Frames, float64(i)/samples)
		at := b.show([]Shape{{X: x, Y: y, Angle: angle}})[0]
		last += math.Remainder(at.Angle-last, 2*math.Pi)
		places, angles = append(places, fmt.Sprintf("%.0f %.0f", at.X, at.Y)), append(angles, fmt.Sprintf("%.0f", last*180/math.Pi))
	}
	animate := func(kind string, values []string) string {
		return fmt.Sprintf(`<animateTransform attributeName="transform" type="%s" values="%s" dur="%.1fs" repeatCount="indefinite"/>`,
			kind, strings.Join(values, ";"), float64(len(values))/samples/stepsPerSecond)
	}
	body := outlines(placed(mouse, 0, 0, 0, b.square))
	moving := `<g class="moving">` + animate("translate", places) + "<g>" + animate("rotate", angles) + body + "</g></g>"
	still := fmt.Sprintf(`<g class="still" transform="translate(%s) rotate(%s)">%s</g>`, places[0], angles[0], body)
	return frame(width, height, outlines(b.floor())+moving+still)
}

func frame(width, height float64, body string) string {
	return fmt.Sprintf(`<svg viewBox="0 0 %.0f %.0f" aria-hidden="true" stroke-linejoin="round" stroke-linecap="round">%s</svg>`, width, height, body)
}

// outlines writes shapes as paths, one for each run of shapes that are painted alike.
func outlines(shapes []Shape) string {
	var svg strings.Builder
	paint := ""
	for _, s := range shapes {
		next := fmt.Sprintf(`<path fill="%s" stroke="%[1]s" stroke-width="%.2g" opacity="%.2g" d="`, s.Colour, 2*s.Radius, s.Alpha)
		if next != paint {
			if paint != "" {
				svg.WriteString(`"/>`)
			}
			svg.WriteString(strings.Replace(next, ` opacity="1"`, "", 1))
			paint = next
		}
		command, previous := "M", ""
		for _, c := range s.corners() {
			if corner := fmt.Sprint(tenths(c.X), tenths(c.Y)); corner != previous {
				svg.WriteString(command + corner)
				command, previous = " ", corner
			}
		}
		svg.WriteString("z")
	}
	if paint != "" {
		svg.WriteString(`"/>`)
	}
	return svg.String()
}

func tenths(x float64) float64 { return math.Round(10*x) / 10 }
