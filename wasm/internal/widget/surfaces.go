package widget

import (
	"github.com/vugu/vugu"

	"engram/wasm/internal/browser"
)

// Surfaces keeps the elements whose content Vugu does not own in step with the state:
// the figures and the canvas. The zero Surfaces is ready.
type Surfaces struct {
	figures  map[string]*Figure       // those of the last build, by name
	pointers map[string]func(Pointer) // likewise
	sizes    map[string]browser.Size
	drawn    map[string]drawing
}

// drawing is what a figure last showed.
type drawing struct {
	key  any
	size browser.Size
	svg  string
}

// Wire is the function that Vugu calls for each new component.
func (s *Surfaces) Wire(component vugu.Builder) {
	switch c := component.(type) {
	case *Figure:
		c.surfaces = s
	case *Canvas:
		c.surfaces = s
	}
}

// StartBuild must come before each build of the components.
func (s *Surfaces) StartBuild() {
	s.figures = map[string]*Figure{}
	s.pointers = map[string]func(Pointer){}
}

// Draw brings each figure up to date, after a render has told the size of each surface.
// The state must be as it was in the build.
func (s *Surfaces) Draw(sizes map[string]browser.Size) {
	s.sizes = sizes
	drawn := map[string]drawing{}
	for name, figure := range s.figures {
		if figure.Measure != nil {
			figure.Measure(sizes[name][0])
		}
		drawn[name] = redraw(figure, sizes[name], s.drawn[name])
	}
	s.drawn = drawn
	browser.ShowFigures()
}

func redraw(figure *Figure, size browser.Size, last drawing) drawing {
	if figure.Fit == nil {
		size[1] = 0 // The drawing decides its height.
	}
	if figure.Key != nil && figure.Key == last.key && size == last.size {
		return last
	}
	next := drawing{key: figure.Key, size: size}
	if size[0] > 0 {
		if svg := figure.draw(size[0], size[1]); svg != nil {
			next.svg = svg.String()
		}
	}
	if next.svg != last.svg || next.svg == "" {
		browser.SetFigure(figure.Name, next.svg)
	}
	return next
}

// Size returns that of a surface, and whether it is on screen.
func (s *Surfaces) Size(name string) (size browser.Size, shown bool) {
	size, shown = s.sizes[name]
	return size, shown
}

// Point passes a pointer's event to its surface.
func (s *Surfaces) Point(pointer Pointer) {
	size := s.sizes[pointer.Name]
	pointer.Width, pointer.Height = size[0], size[1]
	if handle := s.pointers[pointer.Name]; handle != nil {
		handle(pointer)
	}
}
