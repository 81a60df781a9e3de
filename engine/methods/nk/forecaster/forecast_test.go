package forecaster_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/num"
)

// spec parses keys written as "task=series n=5".
func spec(t testing.TB, keys, data string) engine.Spec {
	t.Helper()
	values := map[string]string{}
	for pair := range strings.FieldsSeq(keys) {
		key, value, _ := strings.Cut(pair, "=")
		values[key] = value
	}
	parsed, err := engine.ParseSpec(values, data)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func run(t testing.TB, keys, data string) engine.Result {
	t.Helper()
	result, err := engine.Run(t.Context(), spec(t, keys, data), engine.Options{Threads: 1})
	if err != nil {
		t.Fatalf("%s: %v", keys, err)
	}
	return result
}

func replay(t *testing.T, result engine.Result) *series.Replay {
	t.Helper()
	model, err := engine.Load(result.Spec, result.Model)
	if err != nil {
		t.Fatal(err)
	}
	played, err := model.Replay(engine.Scene{})
	if err != nil {
		t.Fatal(err)
	}
	return played.Forecast
}

func series(length int, value func(i int) float64) string {
	var text strings.Builder
	for i := range length {
		fmt.Fprintln(&text, value(i))
	}
	return text.String()
}

// wave has a period of 17 steps, and a little noise.
func wave(i int) float64 {
	return math.Abs(float64(i%17)-8) + float64(0.2*num.NewRand(1, "noise", i).Normal())
}

const small = "task=series reservoir=30 "

func TestLearnsMackeyGlass(t *testing.T) {
	for _, keys := range []string{"method=esn", "method=nk n=5 k=1"} {
		result := run(t, "task=mackey-glass reservoir=100 horizon=50 "+keys, "")
		if e := result.Test.Errors; !result.Solved || e.OneStep > e.Persistence/20 || e.NRMSE > 0.1 || result.Test.Passed != 20 {
			t.Errorf("%s: %s", keys, result.Summary)
		}
	}
}

func TestForecastsInTheUsersUnits(t *testing.T) {
	for _, unit := range [][2]float64{{0, 1}, {1e12, 1}, {0, 1e90}, {0, -1e-90}} {
		value := func(i int) float64 { return unit[0] + unit[1]*wave(i) }
		result := run(t, small+"n=4 k=1", series(400, value))
		f := replay(t, result)
		if !result.Solved || len(f.Future) != 24 || len(f.Free) != 100 || len(f.OneStep) != 100 {
			t.Fatalf("%v: %s", unit, result.Summary)
		}
		for i, forecast := range f.Future {
			if miss := (forecast - value(400+i)) / unit[1]; !(math.Abs(miss) < 1.5) {
				t.Errorf("%v: step %d past the end misses by %v", unit, i, miss)
			}
		}
	}
}

func TestTheTestIsNeverSeen(t *testing.T) {
	changed := func(i int) float64 { return wave(i) + float64(i/300*50) }
	for _, method := range []string{"method=nk n=4 k=1", "method=esn"} {
		a, b := run(t, small+method, series(400, wave)), run(t, small+method, series(400, changed))
		if string(a.Model) != string(b.Model) || a.Fitness != b.Fitness || a.Test.NRMSE == b.Test.NRMSE {
			t.Errorf("%s: the last quarter of the series must change the test, and nothing else", method)
		}
		if !slices.Equal(replay(t, a).Free[:24], replay(t, b).Free[:24]) {
			t.Errorf("%s: a free run read the values that it forecast", method)
		}
	}
}

// The tables come from the workers' lanes, and fitness from the task's own loop.
func TestTablesAgreeWithTheTask(t *testing.T) {
	result := run(t, small+"n=6 k=3 top=1 horizon=7", series(3000, wave))
	var model struct {
		Selection []int
		Tables    [][]float64
	}
	if err := json.Unmarshal(result.Model, &model); err != nil {
		t.Fatal(err)
	}
	best := 0.0
	for i, table := range model.Tables {
		entry := 0
		for j := range 4 {
			entry |= model.Selection[(i+j)%6] << j
		}
		if best = max(best, table[entry]); table[0] != 0 || slices.Min(table[1:]) <= 0 {
			t.Errorf("table %d is %v", i, table)
		}
	}
	variance := func(start, end int) float64 {
		var sum, squares float64
		for i := start; i < end; i++ {
			sum, squares = sum+wave(i), squares+wave(i)*wave(i)
		}
		mean := sum / float64(end-start)
		return squares/float64(end-start) - mean*mean
	}
	want := math.Sqrt((1/best - 1) * variance(300, 1800) / variance(1800, 2250))
	if math.Abs(result.Fitness/want-1) > 1e-5 || result.Evaluations != 6*16 {
		t.Errorf("got fitness %v after %d evaluations, want %v after 96", result.Fitness, result.Evaluations, want)
	}
}

func TestWorkersDoNotShow(t *testing.T) {
	keys, data := small+"n=10 horizon=3", series(2000, wave)
	several, err := engine.Run(t.Context(), spec(t, keys, data), engine.Options{Threads: 3})
	if one := run(t, keys, data); err != nil || one.Digest != several.Digest {
		t.Errorf("got %s and %s, %v", one.Digest, several.Digest, err)
	}
}

func TestAwkwardRunsStayFinite(t *testing.T) {
	data := map[string]string{
		"wave":      series(50, wave),
		"ramp":      series(60, func(i int) float64 { return float64(i) }),
		"flat test": series(60, func(i int) float64 { return wave(min(i, 30)) }),
		"spike":     series(60, func(i int) float64 { return 1e-99*wave(i) + float64(i/40)*1e100 }),
		"two-step":  series(60, func(i int) float64 { return float64(i % 2) }),
	}
	for name, text := range data {
		if testing.Short() && name != "spike" {
			continue
		}
		for _, keys := range []string{
			"radius=0", "radius=10 ridge=1e-300", "reservoir=1 horizon=1", "ridge=1e6 horizon=1000", "preset=paper ridge=1e-300 reservoir=60",
			"method=esn radius=0 ridge=1e-300", "n=1 k=0", "n=4 wrap=false selection=random", "max-evaluations=1", "max-evaluations=40",
		} {
			if !strings.Contains(keys, "n=") && !strings.Contains(keys, "esn") {
				keys += " n=4"
			}
			result := run(t, "task=series reservoir=8 "+keys, text) // a NaN would fail to marshal
			f := replay(t, result)
			if slices.ContainsFunc(slices.Concat(f.Free, f.OneStep, f.Future), func(x float64) bool { return x-x != 0 }) {
				t.Errorf("%s, %s: a forecast is not finite", name, keys)
			}
			if cut := strings.HasPrefix(keys, "max-"); cut != (result.Stop == method.StopBudget) || cut && strconv.Itoa(result.Evaluations) != result.Spec.Get("max-evaluations") {
				t.Errorf("%s, %s: stopped as %s after %d", name, keys, result.Stop, result.Evaluations)
			}
		}
	}
}

func edit(t *testing.T, model json.RawMessage, field, value string) json.RawMessage {
	t.Helper()
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(model, &fields); err != nil {
		t.Fatal(err)
	}
	fields[field] = json.RawMessage(value)
	edited, err := json.Marshal(fields)
	if err != nil {
		t.Fatal(err)
	}
	return edited
}

func TestEditedModels(t *testing.T) {
	result := run(t, "task=series reservoir=1 n=1 k=0", series(100, wave))
	for _, c := range [][2]string{
		{"probes", `"AAAA"`}, {"probes", `"AADAfwAAAAAAAAAA"`}, {"probes", "7"}, {"mixing", `"AAAAAA=="`}, {"selection", "[2]"},
		{"reservoir", `{"units": 2}`}, {"reservoir", `{"units": 1, "leaks": [0, 1]}`}, {"reservoir", `{"units": 1, "links": -1, "leaks": [1, 1]}`},
	} {
		_, err := engine.Load(result.Spec, edit(t, result.Model, c[0], c[1]))
		if input, ok := errors.AsType[*engine.InputError](err); !ok || input.Key != "model" {
			t.Errorf("%s: got %v", c, err)
		}
	}

	result.Model = edit(t, result.Model, "selection", "[0]")
	if f := replay(t, result); slices.Min(f.Free) != slices.Max(f.Free) || math.Abs(f.Free[0]-4.2) > 0.3 {
		t.Errorf("with every probe off, want the mean, and got %v", f.Free)
	}
}

func TestInterruptionKeepsTheScoredEntries(t *testing.T) {
	parsed := spec(t, small+"n=100 k=4 ridge=1", series(100, wave))
	worker, err := engine.NewWorker(parsed)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// Two jobs sum, 100 fit the probes, and 49 fill the tables.
	jobs := 0
	interrupting := func(job []byte) ([]byte, error) {
		if jobs++; jobs == 2+100+25 {
			cancel()
		}
		return worker(job)
	}
	result, err := engine.Run(ctx, parsed, engine.Options{Workers: []method.Worker{interrupting}})
	if err != nil || result.Stop != method.StopInterrupted || result.Evaluations >= 3200 || !result.Solved {
		t.Errorf("stopped as %s after %d: %v", result.Stop, result.Evaluations, err)
	}
}

func TestExportedProgramsForecastAsTheReplayDoes(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("WebAssembly cannot start programs")
	}
	data := series(100, func(i int) float64 { return 1e7 + wave(i) })
	result := run(t, small+"n=4", data)
	f := replay(t, result)
	for lang, interpreter := range map[string]string{"js": "node", "python": "python3"} {
		text, err := engine.Export(result, lang)
		if err != nil {
			t.Fatal(err)
		}
		file := filepath.Join(t.TempDir(), "model")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		command := exec.Command(interpreter, file)
		command.Stdin = strings.NewReader("5\n\n" + data)
		output, err := command.CombinedOutput()
		lines := strings.Fields(string(output))
		if err != nil || len(lines) != 101 {
			t.Fatalf("%s: %v\n%s", lang, err, output)
		}
		for i, want := range f.OneStep {
			if got, _ := strconv.ParseFloat(lines[f.Test+i], 64); math.Abs(got-want) > 1e-7 {
				t.Fatalf("%s: step %d is %v, want %v", lang, f.Test+i, got, want)
			}
		}
	}
}

// BenchmarkGrowth runs the defaults, then ten times the rows, probes and units.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range []struct {
		rows int
		keys string
	}{{2000, "n=20"}, {20_000, "n=20"}, {200_000, "n=20"}, {2000, "n=200"}, {2000, "reservoir=100"}, {2000, "reservoir=1000"}} {
		data := series(c.rows, wave)
		b.Run(fmt.Sprintf("rows=%d,%s", c.rows, c.keys), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				run(b, "task=series "+c.keys, data)
			}
		})
	}
}
