package words_test

import (
	"testing"

	"engram/wasm/internal/words"
)

func TestErrorsOfAnySizeAreWrittenAlike(t *testing.T) {
	for x, want := range map[float64]string{0.0044216: "0.00442", 2.5e-5: "0.000025", 1.1: "1.1", 1e-7: "0.0000001"} {
		if got := words.NRMSE(x); got != want {
			t.Errorf("%v is written %s, want %s", x, got, want)
		}
	}
	// The fitness of a forecast is an error too.
	if got := words.Score(2.5e-5); got != "0.000025" {
		t.Errorf("a small fitness is written %s", got)
	}
}
