package figure_test

import (
	"slices"
	"strings"
	"testing"

	"engram/chart"
	"engram/engine"
	"engram/engine/tasks/sequence"
	"engram/wasm/internal/figure"
)

func TestALongTapeIsSeenThroughAWindowOnThePlayhead(t *testing.T) {
	replay := play(t, modelOf(t, "task=anbncn"), engine.Scene{Sequence: "a10000 b10000 c10000"})
	const width, middle = 580, (48 + 578) / 2
	for _, frame := range []int{100, 15_000, 29_900} {
		tape := figure.Tape{Replay: replay.Tape, Frame: frame}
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
		replay := &sequence.Replay{
			Symbols: []string{"<", ""}, Outputs: []string{"<b>"},
			Answers: []float32{0.1, answer}, Targets: []float32{-1, 1},
		}
		drawing := figure.Tape{Replay: replay, Frame: 2}.Draw(400)
		checkDrawing(t, "a user's symbols", drawing)
		text := drawing.String()
		hasTick, hasCross := strings.Contains(text, string(chart.Green)), strings.Contains(text, string(chart.Red))
		if [2]bool{hasTick, hasCross} != want {
			t.Errorf("an answer of %v for a yes: %s", answer, text)
		}
	}
}

func TestATapeFillsItsHeightAndCanStillBeClicked(t *testing.T) {
	const steps = 1000
	for _, outputs := range []int{1, 4, 8} {
		replay := &sequence.Replay{
			Symbols: slices.Repeat([]string{"a"}, steps), Outputs: slices.Repeat([]string{"go"}, outputs),
			Answers: make([]float32, steps*outputs), Targets: make([]float32, steps*outputs),
		}
		for _, height := range []float64{170, 229, 230, 400} {
			tape := figure.Tape{Replay: replay, Frame: 1, Height: height}
			if got := tape.Draw(450).Height; got != height {
				t.Errorf("%d outputs: asked for a height of %v, and got %v", outputs, height, got)
			}
			if got := tape.FrameAt(450, 248, height-8); got != 501 {
				t.Errorf("%d outputs, %v high: the middle of the overview is frame %d", outputs, height, got)
			}
			if got := tape.FrameAt(450, 50, height/2); got != 1 {
				t.Errorf("%d outputs, %v high: the first answer is frame %d", outputs, height, got)
			}
		}
	}
}
