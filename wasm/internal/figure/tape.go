package figure

import (
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"engram/chart"
	"engram/engine/tasks/sequence"
)

// The tape's measures, in pixels.
const (
	narrowestCell = 16 // a tape that would need narrower ones is seen through a window
	windowCell    = 22
	widestCell    = 40
	symbolsTop    = 22
	symbolHeight  = 34
	answersTop    = symbolsTop + symbolHeight + 10
	stripHeight   = 14
	unreadOpacity = 0.28
	wordSize      = 12 // of the text of words and numbers, for which chart.TextWidth holds
	wordLetters   = 12 // the most that a cell shows of one
)

// Tape is a network reading a sequence, with the playhead at a frame.
type Tape struct {
	*sequence.Replay
	Frame int
}

// tapeLayout places the steps from first up to end.
type tapeLayout struct {
	left, cell, row, marks float64 // row is one output's height, and marks the middle of the ticks and crosses
	first, end             int
	textSize               float64 // of a symbol
}

func (l tapeLayout) x(step int) float64 { return l.left + float64(step-l.first)*l.cell }

func (l tapeLayout) strip() float64 { return l.marks + 22 }

func (t Tape) layout(width float64) tapeLayout {
	l := tapeLayout{left: 48, row: max(22, 132/float64(len(t.Outputs))), end: len(t.Symbols)}
	l.marks = answersTop + l.row*float64(len(t.Outputs)) + 10
	room := width - l.left - 2
	padding := t.wordWidth()
	l.cell = min(widestCell+padding, room/float64(l.end))
	if l.cell < narrowestCell+padding {
		shown := max(1, int(room/(windowCell+padding)))
		l.cell, l.first = room/float64(shown), min(max(t.Frame-1-shown/2, 0), max(l.end-shown, 0))
		l.end = min(l.end, l.first+shown)
	}
	l.textSize = min(17, l.cell-3)
	if padding > 0 {
		l.textSize = wordSize
	}
	return l
}

// wordWidth returns how much wider than one character the longest symbol is drawn.
func (t Tape) wordWidth() float64 {
	longest := 1
	for _, symbol := range t.Symbols {
		longest = max(longest, utf8.RuneCountInString(symbol))
	}
	return float64(min(longest, wordLetters)-1) * chart.TextWidth("m")
}

// verdict tells whether anything is asked at a step, and whether every answer is right.
func (t Tape) verdict(step int) (asked, right bool) {
	right = true
	for i := step * len(t.Outputs); i < (step+1)*len(t.Outputs); i++ {
		if t.Targets[i] >= 0 {
			asked, right = true, right && t.Answers[i] > 0.5 == (t.Targets[i] == 1)
		}
	}
	return asked, right
}

// Draw draws the symbols near the playhead, and under each the network's answers.
func (t Tape) Draw(width float64) *chart.SVG {
	l := t.layout(width)
	s := chart.New(width, l.strip()+stripHeight+2, t.title())
	if now := t.Frame - 1; now >= l.first && now < l.end {
		s.Rect(l.x(now), symbolsTop-3, l.cell, l.marks+14-symbolsTop, 5, chart.Style{Fill: chart.Blue, Opacity: 0.13})
	}
	s.Text(0, symbolsTop+symbolHeight/2, "reads", chart.Style{})
	s.Text(0, l.marks, "right?", chart.Style{})
	for output := range t.Outputs {
		t.drawAnswers(s, l, output)
	}
	every := int(math.Ceil((chart.TextWidth(strconv.Itoa(l.end))+10)/l.cell/5)) * 5
	for step := l.first; step < l.end; step++ {
		if middle := l.x(step) + l.cell/2; (step == 0 || (step+1)%every == 0) && middle+chart.TextWidth(strconv.Itoa(step+1))/2 < width {
			s.Text(middle, 8, strconv.Itoa(step+1), chart.Style{Anchor: "middle", Size: 11})
		}
		t.drawSymbol(s, l, step)
		t.drawVerdict(s, l, step)
	}
	if l.end-l.first < len(t.Symbols) {
		t.drawStrip(s, l)
	}
	return s
}

func (t Tape) opacity(step int) float64 {
	if step >= t.Frame {
		return unreadOpacity
	}
	return 1
}

func (t Tape) drawSymbol(s *chart.SVG, l tapeLayout, step int) {
	box, text := chart.Style{Fill: chart.Wash, Stroke: chart.Rule}, chart.Style{Fill: chart.Ink, Anchor: "middle", Size: l.textSize, Bold: true}
	switch {
	case step == t.Frame-1:
		box, text.Fill = chart.Style{Fill: chart.Blue}, chart.Surface
	case step >= t.Frame:
		box.Fill, text.Fill, text.Bold = chart.Surface, chart.Muted, false
	}
	symbol := t.Symbols[step]
	if symbol == "" {
		symbol, box.Tip = "·", "No symbol: an extra step, for the answer to come through"
	}
	s.Rect(l.x(step)+1, symbolsTop, l.cell-2, symbolHeight, 4, box)
	s.Text(l.x(step)+l.cell/2, symbolsTop+symbolHeight/2, clip(symbol, wordLetters), text)
}

// drawAnswers draws one output as bars from the threshold: up for on, down for off.
func (t Tape) drawAnswers(s *chart.SVG, l tapeLayout, output int) {
	middle, reach := answersTop+l.row*(float64(output)+0.5), l.row/2-3
	off := 0.2 // among several outputs, those that are on must stand out
	if len(t.Outputs) == 1 {
		off = 0.55
		s.Text(0, middle-reach+16, "yes", chart.Style{})
		s.Text(0, middle+reach-16, "no", chart.Style{})
	} else {
		s.Text(0, middle, clip(t.Outputs[output], 6)+"?", chart.Style{Fill: chart.Ink, Tip: t.Outputs[output]})
	}
	s.Line(l.left, middle, l.x(l.end), middle, chart.Style{Stroke: chart.Rule})
	for step := l.first; step < l.end; step++ {
		answer, target := t.Answers[step*len(t.Outputs)+output], t.Targets[step*len(t.Outputs)+output]
		height := max(1.5, math.Abs(2*float64(answer)-1)*reach)
		top, bar := middle, chart.Style{Fill: chart.Muted, Opacity: off * t.opacity(step), Tip: fmt.Sprintf("%s: %.3f", t.Outputs[output], answer)}
		if answer > 0.5 {
			top, bar.Fill, bar.Opacity = middle-height, chart.Blue, t.opacity(step)
		}
		if target >= 0 && answer > 0.5 != (target == 1) {
			bar.Fill, bar.Opacity = chart.Red, t.opacity(step)
		}
		s.Rect(l.x(step)+l.cell*0.2, top, l.cell*0.6, height, 2, bar)
	}
}

func (t Tape) drawVerdict(s *chart.SVG, l tapeLayout, step int) {
	asked, right := t.verdict(step)
	if !asked {
		return
	}
	var mark chart.Path
	x, y, colour := l.x(step)+l.cell/2, l.marks, chart.Green
	if right {
		mark.MoveTo(x-5, y)
		mark.LineTo(x-1.5, y+4)
		mark.LineTo(x+5, y-5)
	} else {
		colour = chart.Red
		for _, side := range []float64{-4.5, 4.5} {
			mark.MoveTo(x-side, y-4.5)
			mark.LineTo(x+side, y+4.5)
		}
	}
	s.Path(mark, chart.Style{Stroke: colour, Width: 2.2, Opacity: t.opacity(step)})
}

// drawStrip draws the whole tape small, with its wrong answers and the window.
func (t Tape) drawStrip(s *chart.SVG, l tapeLayout) {
	room := s.Width - l.left - 2
	x := func(step int) float64 { return l.left + room*float64(step)/float64(len(t.Symbols)) }
	s.Text(0, l.strip()+stripHeight/2, "whole", chart.Style{})
	s.Rect(l.left, l.strip()+3, room, stripHeight-6, 3, chart.Style{Fill: chart.Rule})
	var wrong chart.Path
	for step, drawn := 0, 0.0; step < len(t.Symbols); step++ {
		if _, right := t.verdict(step); !right && x(step) >= drawn {
			drawn = max(x(step+1), x(step)+2)
			wrong.Rect(x(step), l.strip()+3, drawn-x(step), stripHeight-6)
		}
	}
	s.Path(wrong, chart.Style{Fill: chart.Red})
	window := max(4, x(l.end)-x(l.first))
	s.Rect(min(x(l.first), l.left+room-window), l.strip(), window, stripHeight, 2, chart.Style{Stroke: chart.Blue, Width: 2})
}

func (t Tape) title() string {
	title := fmt.Sprintf("A tape of %d steps, with the network's answer under each.", len(t.Symbols))
	if t.Frame == 0 {
		return title
	}
	step := t.Frame - 1
	if t.Symbols[step] != "" {
		title += " It has just read " + t.Symbols[step] + "."
	}
	for output, name := range t.Outputs {
		title += fmt.Sprintf(" Output %s is %.2f.", name, t.Answers[step*len(t.Outputs)+output])
	}
	return title
}

// FrameAt returns the frame that a click at a point asks for.
func (t Tape) FrameAt(width, x, y float64) int {
	l := t.layout(width)
	step := l.first + int(math.Floor((x-l.left)/l.cell))
	if y >= l.strip()-4 && l.end-l.first < len(t.Symbols) {
		step = int((x - l.left) / (width - l.left - 2) * float64(len(t.Symbols)))
	}
	return min(max(step+1, 0), len(t.Symbols))
}

// clip shortens a name that a user chose to some letters.
func clip(name string, letters int) string {
	if runes := []rune(name); len(runes) > letters {
		return string(runes[:letters-1]) + "…"
	}
	return name
}
