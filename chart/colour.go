package chart

import (
	_ "embed"
	"strings"
)

// Palette is the style sheet that gives each [Colour] its value, in the light
// theme and in the dark. A page that shows charts must include it.
//
//go:embed palette.css
var Palette string

// Colour is a colour of the theme.
type Colour string

// The colours. The six of [Series] are from Okabe and Ito's palette, which
// colour-blind readers can tell apart.
const (
	Ink     Colour = "var(--ink)"
	Muted   Colour = "var(--muted)"
	Rule    Colour = "var(--rule)"
	Wash    Colour = "var(--wash)"
	Surface Colour = "var(--surface)"
	Blue    Colour = "var(--blue)"
	Orange  Colour = "var(--orange)"
	Green   Colour = "var(--green)"
	Purple  Colour = "var(--purple)"
	Red     Colour = "var(--red)"
	Sky     Colour = "var(--sky)"
)

// Series returns the colour of the i-th line of a chart.
func Series(i int) Colour {
	colours := [...]Colour{Blue, Orange, Green, Purple, Red, Sky, Ink, Muted}
	return colours[i%len(colours)]
}

// inLightTheme replaces each colour in a picture with its value in the light theme.
func inLightTheme(picture string) string {
	var pairs []string
	for _, colour := range []Colour{Ink, Muted, Rule, Wash, Surface, Blue, Orange, Green, Purple, Red, Sky} {
		variable := strings.TrimSuffix(strings.TrimPrefix(string(colour), "var("), ")")
		_, rest, _ := strings.Cut(Palette, variable+": ") // The light theme comes first.
		value, _, _ := strings.Cut(rest, ";")
		pairs = append(pairs, string(colour), value)
	}
	return strings.NewReplacer(pairs...).Replace(picture)
}
