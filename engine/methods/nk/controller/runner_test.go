package controller

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/methods/nk"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// problemWith returns the cart with a preset's defaults and some changes.
func problemWith(t testing.TB, preset string, changes param.Values) method.Problem {
	values := param.NewValues(map[string]string{"preset": preset, "seed": "1"})
	for _, p := range slices.Concat(cartpole.Kind.Params, Method{}.Params(cartpole.Kind.Info, preset)) {
		if values[p.Key] = p.Default; p.DefaultFor != nil {
			values[p.Key] = p.DefaultFor(values)
		}
		maps.Copy(values, changes)
	}
	info, err := cartpole.Kind.New(values, "")
	if err != nil {
		t.Fatal(err)
	}
	return method.Problem{Info: cartpole.Kind.Info, Values: values, Task: info}
}

// With SIMD, this compares the kernels with the readable implementation. Run it
// with GODEBUG=simd=+128, +256 and +512 to try each width that the machine has.
func TestRunnersEqualTheReadableNetwork(t *testing.T) {
	survivors := 0
	for i := range 16 {
		random := num.NewRand(1, "runners", i)
		k := random.IntN(5)
		w := newWiring(problemWith(t, []string{param.Quick, param.Paper}[i%2], param.NewValues(map[string]string{
			"physics": []string{"hanging", "upright"}[i/2%2], "noise": []string{"0", "0.02"}[i/4%2],
			"k": strconv.Itoa(k), "n": strconv.Itoa(k + 1 + random.IntN(6)), "wrap": strconv.FormatBool(random.Chance(0.5)),
			"reservoir": strconv.Itoa(1 + random.IntN(25)), "radius": display.Number(random.Uniform(0, 2)),
		})), uint64(i))

		episodes, entries := make([]cart.trial, 70+random.IntN(20)), []nk.Member(nil)
		for e := range episodes {
			episodes[e] = cart.trial{Start: [4]float32(reservoir.Uniform(random, 4, 0.3)), Steps: 1 + random.IntN(250)}
			entries = append(entries, nk.Member{Output: random.IntN(w.Outputs()), Entry: random.IntN(w.Entries()), Alpha: 1})
		}
		var entry, ensemble readout
		entryOf := func(e int) *readout {
			w.wire(&entry, entries[e])
			return &entry
		}
		for e := range 1 + random.IntN(9) {
			entries[e].Alpha = random.Uniform(0, 0.3)
			w.wire(&ensemble, entries[:e+1]...)
		}
		for e := range entries {
			entries[e].Alpha = 1
		}

		for name, pair := range map[string][2]core.Runner{
			"entries":  {w.entryRunner(entryOf), w.plainRunner(entryOf)},
			"ensemble": {w.ensembleRunner(&ensemble), w.episodic.Runner(w.network(&ensemble))},
		} {
			got, want := make([]task.Outcome, len(episodes)), make([]task.Outcome, len(episodes))
			pair[0](episodes[:3], got) // leaves lanes idle and dirty
			pair[0](episodes, got)
			pair[1](episodes, want)
			for e := range want {
				if got[e] != want[e] {
					t.Fatalf("setting %d, %s, episode %d: got %+v, want %+v", i, name, e, got[e], want[e])
				}
				if want[e].Survived && want[e].Steps > 101 {
					survivors++
				}
			}
		}
	}
	if survivors < 100 {
		t.Errorf("only %d long episodes were compared", survivors)
	}
}
