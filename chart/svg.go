// Package chart draws Engram's figures as SVG text, for the page and for files.
// Every text that it is given stays text.
//
// A figure is laid out in pixels for the width at which it will be shown, so its
// labels keep their size on a phone. Its colours name the page's CSS variables;
// [SVG.File] replaces them with those of the light theme.
package chart

import (
	"html"
	"math"
	"strconv"
	"strings"
)

// Style is how a shape or text is painted. The zero Style paints nothing, except
// that text is [Muted].
type Style struct {
	Stroke, Fill Colour
	Width        float64 // of the stroke; 0 means 1
	Opacity      float64 // 0 means 1
	Dashed       bool

	Size   float64 // of text; 0 means 12
	Anchor string  // of text: "middle", "end", or "" for its start
	Bold   bool

	Tip  string // shown on hover
	Pick string // handed to the page when the shape is clicked
}

// Point is a position: in pixels for an [SVG], and in the axes' units for a [Plot].
type Point struct{ X, Y float64 }

// SVG is a figure being drawn, from back to front.
type SVG struct {
	Width, Height float64
	title         string
	body          []byte
}

// New starts a figure. The title is its text for those who cannot see it.
func New(width, height float64, title string) *SVG {
	return &SVG{Width: width, Height: height, title: title}
}

// Line draws a straight line.
func (s *SVG) Line(x1, y1, x2, y2 float64, style Style) {
	s.open("line").number("x1", x1).number("y1", y1).number("x2", x2).number("y2", y2).close("line", style, "")
}

// Rect draws a rectangle with corners of a radius.
func (s *SVG) Rect(x, y, width, height, radius float64, style Style) {
	s.open("rect").number("x", x).number("y", y).number("width", max(0, width)).number("height", max(0, height))
	if radius > 0 {
		s.number("rx", radius)
	}
	s.close("rect", style, "")
}

// Circle draws a circle.
func (s *SVG) Circle(x, y, radius float64, style Style) {
	s.open("circle").number("cx", x).number("cy", y).number("r", radius).close("circle", style, "")
}

// Path draws a [Path].
func (s *SVG) Path(path Path, style Style) {
	if len(path) > 0 {
		s.open("path").attribute("d", string(path)).close("path", style, "")
	}
}

// Text writes one line, centred vertically on y.
func (s *SVG) Text(x, y float64, text string, style Style) {
	if style.Fill == "" {
		style.Fill = Muted
	}
	s.open("text").number("x", x).number("y", y).attribute("dy", ".35em").attribute("text-anchor", style.Anchor)
	if style.Size != 0 {
		s.number("font-size", style.Size)
	}
	if style.Bold {
		s.attribute("font-weight", "600")
	}
	s.close("text", style, text)
}

// Place draws another figure with its top left corner at a point.
func (s *SVG) Place(x, y float64, figure *SVG) {
	s.open("g").attribute("transform", "translate("+string(appendPixels(nil, x))+" "+string(appendPixels(nil, y))+")")
	s.body = append(append(append(s.body, '>'), figure.body...), "</g>"...)
}

// TextWidth estimates the width of a text of the default size.
func TextWidth(text string) float64 { return float64(6.5 * float64(len([]rune(text)))) }

// String returns the figure as an element for the page.
func (s *SVG) String() string {
	root := new(SVG).open("svg").attribute("xmlns", "http://www.w3.org/2000/svg")
	root.number("width", s.Width).number("height", s.Height)
	root.attribute("viewBox", "0 0 "+string(appendPixels(nil, s.Width))+" "+string(appendPixels(nil, s.Height)))
	root.attribute("role", "img").attribute("aria-label", s.title)
	return string(root.body) + ` fill="none" font-size="12" stroke-linejoin="round">` + string(s.body) + "</svg>"
}

// File returns the figure as a file that stands alone, on white.
func (s *SVG) File() string {
	page := New(s.Width, s.Height, s.title)
	page.open("title").close("title", Style{}, s.title)
	page.Rect(0, 0, s.Width, s.Height, 0, Style{Fill: Surface})
	page.body = append(page.body, s.body...)
	return strings.Replace(inLightTheme(page.String()), "<svg", `<svg font-family="sans-serif"`, 1) + "\n"
}

func (s *SVG) open(tag string) *SVG {
	s.body = append(append(s.body, '<'), tag...)
	return s
}

func (s *SVG) attribute(name, value string) *SVG {
	if value != "" {
		s.body = append(s.body, " "+name+`="`+html.EscapeString(value)+`"`...)
	}
	return s
}

func (s *SVG) number(name string, value float64) *SVG {
	s.body = append(appendPixels(append(s.body, " "+name+`="`...), value), '"')
	return s
}

func (s *SVG) close(tag string, style Style, text string) {
	s.attribute("stroke", string(style.Stroke)).attribute("fill", string(style.Fill)).attribute("data-pick", style.Pick)
	if style.Width != 0 {
		s.number("stroke-width", style.Width)
	}
	if style.Opacity != 0 {
		s.number("opacity", style.Opacity)
	}
	if style.Dashed {
		s.attribute("stroke-dasharray", "5 4")
	}
	s.body = append(s.body, ">"+html.EscapeString(text)...)
	if style.Tip != "" {
		s.body = append(s.body, "<title>"+html.EscapeString(style.Tip)+"</title>"...)
	}
	s.body = append(s.body, "</"+tag+">"...)
}

// appendPixels writes a length to two decimals.
func appendPixels(dst []byte, x float64) []byte {
	if math.IsNaN(x) {
		x = 0
	}
	return strconv.AppendFloat(dst, math.Round(min(max(x, -1e7), 1e7)*100)/100, 'f', -1, 64)
}

// Path is an outline in pixels. Many shapes of one style are cheapest as one Path.
type Path []byte

// MoveTo starts a new stroke.
func (p *Path) MoveTo(x, y float64) { p.add('M', x, y) }

// LineTo continues the stroke, or starts the first.
func (p *Path) LineTo(x, y float64) {
	if len(*p) == 0 {
		p.MoveTo(x, y)
		return
	}
	p.add('L', x, y)
}

// CurveTo continues the stroke with a cubic Bézier curve, through two control points.
func (p *Path) CurveTo(x1, y1, x2, y2, x, y float64) { p.add('C', x1, y1, x2, y2, x, y) }

// Rect adds a rectangle.
func (p *Path) Rect(x, y, width, height float64) {
	p.MoveTo(x, y)
	p.add('h', width)
	p.add('v', height)
	p.add('h', -width)
	p.add('z')
}

func (p *Path) add(command byte, numbers ...float64) {
	*p = append(*p, command)
	for i, x := range numbers {
		if i > 0 {
			*p = append(*p, ' ')
		}
		*p = appendPixels(*p, x)
	}
}
