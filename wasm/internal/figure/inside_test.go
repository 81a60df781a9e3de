package figure_test

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"engram/chart"
	"engram/engine"
	"engram/engine/tasks/sequence"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/lab/labtest"
)

// checkDrawing bounds a drawing's size by its area, however long the replay is.
func checkDrawing(t *testing.T, what string, drawing *chart.SVG) {
	t.Helper()
	text, mostBytes := drawing.String(), int(4*drawing.Width*drawing.Height)
	if err := xml.Unmarshal([]byte(text), new(struct{})); err != nil || len(text) > mostBytes || strings.Contains(text, "NaN") {
		t.Errorf("%s: %d bytes, error %v: %.200s", what, len(text), err, text)
	}
}

func TestEveryKindOfNetworkIsDrawnSmallAndCanBeClicked(t *testing.T) {
	for _, keys := range []string{
		"task=t-maze-signal&corridor=10000", "task=three-branch", "task=anbncn", "task=majority", "task=double-pole",
		"task=t-maze-signal&method=neat&max-evaluations=300", "task=t-maze-signal&method=ctrnn&max-evaluations=300",
		"task=many-branch&hidden=32&states=8&max-evaluations=100", "task=majority&states=1&max-evaluations=100",
	} {
		l, w := labtest.Open(t, keys)
		if strings.Contains(keys, "max-evaluations") {
			l.Evolve()
			w.Settle()
		}
		var in inside.Inspector
		in.Follow(l)
		w.Settle()
		chosen := in.Chosen(in.Comparison.Nodes)
		for _, width := range []float64{300, 580} {
			network := figure.Network{Inside: l.Replay.Inside, Frame: l.LastFrame(), Chosen: chosen, Memory: chosen, Height: 200}
			checkDrawing(t, keys, network.Draw(width))
			if node := network.Nodes[network.NodeAt(width, width, 100)]; node.Layer != 2 {
				t.Errorf("%s: a click at the right edge chooses %+v", keys, node)
			}
			for _, every := range []bool{false, true} {
				states := figure.States{Comparison: in.Comparison, Every: every, Chosen: chosen, Memory: in.Memory, Remembers: in.Remembers}
				checkDrawing(t, keys, states.Draw(width))
				checkDrawing(t, keys, states.Playhead(width, l.LastFrame()))
				if node, frame := states.At(width, width, 1e4); frame != l.LastFrame() || every && node != len(network.Nodes)-1 {
					t.Errorf("%s: a click at the bottom right is node %d and frame %d of %d", keys, node, frame, l.LastFrame())
				}
			}
		}
	}
}

func TestALongTapeIsSeenThroughAWindowOnThePlayhead(t *testing.T) {
	l, w := labtest.Open(t, "task=anbncn")
	l.Stage(engine.Scene{Sequence: "a10000 b10000 c10000"})
	w.Settle()
	const width, middle = 580, (48 + 578) / 2
	for _, frame := range []int{100, 15_000, 29_900} {
		tape := figure.Tape{Replay: l.Replay.Tape, Frame: frame}
		checkDrawing(t, "the tape", tape.Draw(width))
		if got := tape.FrameAt(width, middle+5, 40); got != frame {
			t.Errorf("at frame %d the middle of the window is frame %d", frame, got)
		}
		if got := tape.FrameAt(width, middle, tape.Draw(width).Height-5); got != 15_001 {
			t.Errorf("the middle of the whole tape is frame %d", got)
		}
	}
}

func TestATapeOfWordsHasCellsWideEnoughForThem(t *testing.T) {
	const steps, word = 30, "turquoise"
	replay := &sequence.Replay{
		Symbols: slices.Repeat([]string{word}, steps), Outputs: []string{"go"},
		Answers: make([]float32, steps), Targets: make([]float32, steps),
	}
	tape := figure.Tape{Replay: replay, Frame: 1}
	checkDrawing(t, "a tape of words", tape.Draw(600))
	if first, last := tape.FrameAt(600, 50, 40), tape.FrameAt(600, 50+chart.TextWidth(word), 40); first != last {
		t.Errorf("one word reaches from frame %d to frame %d", first, last)
	}
}

func TestTheTapeMarksOnlyWhatIsAsked(t *testing.T) {
	for answer, want := range map[float32][2]bool{0.9: {true, false}, 0.1: {false, true}} {
		replay := &sequence.Replay{Symbols: []string{"<", ""}, Outputs: []string{"<b>"}, Answers: []float32{0.1, answer}, Targets: []float32{-1, 1}}
		drawing := figure.Tape{Replay: replay, Frame: 2}.Draw(400)
		checkDrawing(t, "a user's symbols", drawing)
		if text := drawing.String(); [2]bool{strings.Contains(text, string(chart.Green)), strings.Contains(text, string(chart.Red))} != want {
			t.Errorf("an answer of %v for a yes: %s", answer, text)
		}
	}
}
