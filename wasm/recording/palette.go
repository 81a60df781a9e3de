package recording

import (
	"encoding/hex"
	"image/color"
	"maps"
	"slices"
	"strings"

	"engram/chart"
	"engram/site"
)

// rgb is an opaque colour.
type rgb [3]byte

// themeColours reads the colours of the light or the dark theme from the page's style sheets.
func themeColours(dark bool) map[chart.Colour]rgb {
	colours := map[chart.Colour]rgb{}
	for _, sheet := range []string{chart.Palette, site.Theme} {
		if !dark {
			sheet, _, _ = strings.Cut(sheet, `[data-theme="dark"]`)
		}
		words := strings.Fields(sheet) // A colour is two of them, as in "--ink: #1d2330;".
		for i, word := range words[1:] {
			name := strings.TrimSuffix(words[i], ":")
			value, err := hex.DecodeString(strings.Trim(word, "#;"))
			if strings.HasPrefix(name, "--") && err == nil && len(value) == len(rgb{}) {
				colours[chart.Colour("var("+name+")")] = rgb(value)
			}
		}
	}
	return colours
}

const paletteSize = 256

// A palette is the colours of a GIF. It starts with the theme's own, so that flat areas are
// exact, and gains a mixed one whenever no entry is near. Entry 0 is transparent.
type palette struct {
	entries []rgb
	known   map[uint32]uint8
}

func newPalette(theme map[chart.Colour]rgb) *palette {
	p := &palette{entries: make([]rgb, 1), known: map[uint32]uint8{}}
	for _, name := range slices.Sorted(maps.Keys(theme)) {
		if !slices.Contains(p.entries[1:], theme[name]) {
			p.entries = append(p.entries, theme[name])
		}
	}
	return p
}

// index returns the entry that stands for a colour. It is always the same one.
func (p *palette) index(colour rgb) uint8 {
	key := uint32(colour[0])<<16 | uint32(colour[1])<<8 | uint32(colour[2])
	if index, known := p.known[key]; known {
		return index
	}
	nearest := 1
	for i := 2; i < len(p.entries); i++ {
		if squaredDistance(colour, p.entries[i]) < squaredDistance(colour, p.entries[nearest]) {
			nearest = i
		}
	}
	// The fuller the palette, the further a colour must be from the rest to get an entry. So faint
	// tints are kept, and room remains for a colour that first appears late.
	tolerance := len(p.entries) / 8 // in steps of red, green and blue
	if squaredDistance(colour, p.entries[nearest]) > tolerance*tolerance && len(p.entries) < paletteSize {
		nearest = len(p.entries)
		p.entries = append(p.entries, colour)
	}
	p.known[key] = uint8(nearest)
	return uint8(nearest)
}

func squaredDistance(a, b rgb) (sum int) {
	for i := range a {
		difference := int(a[i]) - int(b[i])
		sum += difference * difference
	}
	return sum
}

func (p *palette) forGIF() color.Palette {
	colours := color.Palette{color.RGBA{}}
	for _, entry := range p.entries[1:] {
		colours = append(colours, color.RGBA{R: entry[0], G: entry[1], B: entry[2], A: 255})
	}
	return colours
}
