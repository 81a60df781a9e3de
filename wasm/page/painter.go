//go:build js

package main

import (
	"slices"
	"strconv"
	"strings"

	"engram/chart"
	"engram/wasm/internal/browser"
	"engram/wasm/layer"
	"engram/wasm/picture"
	"engram/wasm/playback"
)

// painting is a moment of a replay, with all else that its picture depends on.
type painting struct {
	replay   *playback.Replay
	position float64
	size     browser.Size
	theme    string // any text that changes with the colours
}

// painter works out the world's picture, and hands its shapes to the canvas's program.
type painter struct {
	live    bool // that program has started
	painted painting
	stillOf stillKey
	labels  []picture.Label // those that lie over the canvas now
	colours map[chart.Colour][3]float32
	shapes  layer.Layer // kept between frames only to spare the garbage collector
}

// stillKey is everything that the still layer depends on.
type stillKey struct {
	replay *playback.Replay
	camera [2]float64
	size   browser.Size
	theme  string
}

// paint shows a moment, unless it is on show. Until the canvas is live, SVG stands in for it.
func (p *painter) paint(next painting) {
	if next == p.painted {
		return
	}
	if next.theme != p.painted.theme || p.colours == nil {
		p.colours = map[chart.Colour][3]float32{}
	}
	p.painted = next
	width, height := next.size[0], next.size[1]
	if !p.live {
		browser.SetStandIn(picture.Poster(next.replay, next.position, width, height))
		return
	}

	world := picture.Of(next.replay, next.position, width, height)
	if key := (stillKey{next.replay, world.Camera, next.size, next.theme}); key != p.stillOf {
		p.stillOf = key
		p.setLayer("still", world.Still())
	}
	p.setLayer("moving", world.Moving)
	browser.Paint()
	if !slices.Equal(world.Labels, p.labels) {
		p.labels = world.Labels
		browser.SetLabels(picture.Lettering(world.Labels))
	}
}

func (p *painter) setLayer(name string, shapes []picture.Shape) {
	p.shapes = p.shapes[:0]
	for _, s := range shapes {
		rgb := p.colour(s.Colour)
		p.shapes = p.shapes.Append(layer.Shape{
			X: float32(s.X), Y: float32(s.Y), Angle: float32(s.Angle),
			Length: float32(s.Length), Back: float32(s.Back), Front: float32(s.Front), Radius: float32(s.Radius),
			Red: rgb[0], Green: rgb[1], Blue: rgb[2], Alpha: float32(s.Alpha),
		})
	}
	browser.SetLayer(name, p.shapes)
}

// colour returns the red, green and blue of one of the theme's colours, each from 0 to 1.
func (p *painter) colour(name chart.Colour) [3]float32 {
	if rgb, known := p.colours[name]; known {
		return rgb
	}
	digits := strings.TrimPrefix(browser.Colour(string(name)), "#")
	hex, _ := strconv.ParseUint(digits, 16, 32) // A colour that the style sheet lacks is black.
	rgb := [3]float32{float32(hex>>16) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255}
	p.colours[name] = rgb
	return rgb
}
