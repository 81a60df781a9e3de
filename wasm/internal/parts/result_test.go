package parts_test

import (
	"testing"

	"engram/wasm/internal/apptest"
)

func TestUprightPolesWithThePaperPresetAreNotBlamedOnTheSeed(t *testing.T) {
	p := apptest.Open(t, tinyEnsemble+"&physics=upright")
	p.Evolve()
	p.Expect("verdict", "not solved")
	p.Expect("advice", "no seed that we tried balances upright poles")
}
