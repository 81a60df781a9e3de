package engine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/study"
	"engram/engine/tasks/sequence"
)

// markers are planted in the user's data: in its values, which a model's scale also
// begins with, and in its symbols, labels and column names.
var markers = []string{"918273645", "9.18273645", "ж", "ѯ", "zebra"}

var markedOptions = input.Options{Column: "zebra count", Where: []string{"kind=zebra"}}

func markedData(task string) string {
	var rows strings.Builder
	if task == "series" {
		rows.WriteString("zebra count\n")
		for i := range 60 {
			fmt.Fprintln(&rows, 91827364500+i%7*(i%5))
		}
		return rows.String()
	}
	symbols := strings.NewReplacer("0", "ж", "1", "ѯ")
	for i := range 32 {
		fmt.Fprintf(&rows, "%s,zebra%c\n", symbols.Replace(fmt.Sprintf("%05b", i)), 'a'+i>>4)
	}
	return rows.String()
}

// markedRuns returns a run of every method on marked data, as the user's own copy has it.
func markedRuns(t *testing.T) (runs []engine.Result) {
	t.Helper()
	for _, task := range engine.Builtin().Tasks() {
		for _, method := range engine.Builtin().Methods(task) {
			small, err := smallSpec(task.Name, method.Name, "quick", 7)
			if err != nil {
				t.Fatal(err)
			}
			if small.Private() {
				keys := small.Keys()
				delete(keys, "data-hash")
				runs = append(runs, markedRun(t, keys))
			}
		}
	}
	if len(runs) < 9 {
		t.Fatalf("only %d methods ran on private data", len(runs))
	}
	return runs
}

func markedRun(t *testing.T, keys map[string]string) engine.Result {
	t.Helper()
	spec, err := engine.ParseSpec(keys, markedData(keys["task"]))
	if err != nil {
		t.Fatal(err)
	}
	run, err := engine.Run(t.Context(), spec, engine.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	if keys["task"] == "sequences" {
		run.Summary += " The shortest that it misses is жжѯжѯ." // as release 0.1.0 wrote it
		run.Scene = &engine.Scene{Sequence: "жѯѯ"}
	}
	return run
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func linkTo(run engine.Result) engine.Link {
	link := engine.Link{Spec: run.Spec, Model: run.Model, Digest: run.Digest}
	if run.Scene != nil {
		link.Scene = *run.Scene
	}
	return link
}

// sent returns all that leaves of a run, by the way that it takes. A link is unescaped
// and has its model unpacked.
func sent(t *testing.T, run engine.Result) map[string]string {
	t.Helper()
	fragment := linkTo(run).Fragment()
	unescaped, err := url.QueryUnescape(fragment)
	link, linkErr := engine.ParseLink(fragment)
	line, lineErr := study.Line(run)
	address, addressErr := url.QueryUnescape(engine.JoinLink(run.Spec.Keys(), nil))
	if err := errors.Join(err, linkErr, lineErr, addressErr); err != nil {
		t.Fatal(err)
	}
	return map[string]string{
		"link":        unescaped + string(link.Model),
		"study":       string(line),
		"message":     asJSON(t, run.Public(engine.InMessage)),
		"shared file": asJSON(t, run.Public(engine.InSharedFile)),
		"address":     address,
		"command":     run.Spec.CommandWith(engine.PublicOptions(markedOptions)),
	}
}

func wantNoMarker(t *testing.T, run engine.Result) {
	t.Helper()
	for way, text := range sent(t, run) {
		for _, marker := range markers {
			if strings.Contains(text, marker) {
				t.Errorf("%s: the %s has %q", run.Spec.Command(), way, marker)
			}
		}
	}
}

func TestNoMarkerInPrivateDataLeaves(t *testing.T) {
	for _, run := range markedRuns(t) {
		own := asJSON(t, run)
		if !slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(string(run.Model), marker) }) {
			t.Errorf("%s: the user's own model has lost its encoding", run.Spec.Command())
		}
		wantNoMarker(t, run)
		if asJSON(t, run) != own || run.Data == "" {
			t.Errorf("%s: the user's own copy lost something", run.Spec.Command())
		}
	}
}

func TestAModelOfPrivateDataLeavesOnlyWhereItMay(t *testing.T) {
	for _, run := range markedRuns(t) {
		sequences := run.Spec.Task().Family == sequence.Family
		texts := sent(t, run)
		for way, want := range map[string]bool{"message": false, "study": sequences, "shared file": true} {
			got, err := engine.Builtin().ParseRecord([]byte(texts[way]))
			if err != nil || (got.Model != nil) != want || got.Digest != run.Digest || got.Fitness != run.Fitness {
				t.Errorf("%s: the %s is %.200s, with error %v", run.Spec.Command(), way, texts[way], err)
			}
		}
		if got := strings.Contains(texts["link"], "model="); got != sequences {
			t.Errorf("%s: the link has a model: %v", run.Spec.Command(), got)
		}
	}
}

func TestWhatLeavesGivesTheSameDigestToWhoeverHasTheData(t *testing.T) {
	for _, run := range markedRuns(t) {
		for _, outlet := range []engine.Outlet{engine.InStudy, engine.InSharedFile} {
			got := run.Public(outlet)
			spec, err := engine.ParseSpec(got.Spec.Keys(), markedData(got.Spec.Get("task")))
			if err != nil {
				t.Fatal(err)
			}
			got.Spec = spec
			if got.Model == nil {
				got, err = engine.Run(t.Context(), spec, engine.Options{})
			}
			wantSameScores(t, "shared", got, err, run)
		}
	}
}

func TestAnAncestorIsAsPrivateAsAnyModel(t *testing.T) {
	keys := map[string]string{"task": "sequences", "max-evaluations": "100"}
	keys["ancestor"] = string(markedRun(t, keys).Model)
	run := markedRun(t, keys)
	wantNoMarker(t, run)
	if text := sent(t, run)["message"]; strings.Contains(text, "weights") {
		t.Errorf("the message has a model: %.300s", text)
	}
	if run.Public(engine.InStudy).Spec.Get("ancestor") == "" {
		t.Error("the study's run cannot be repeated without its ancestor")
	}
}

func TestARunOnPublicDataLeavesWhole(t *testing.T) {
	for _, run := range everySmallRun(t) {
		run.Scene = &engine.Scene{Sequence: "0110"}
		if !run.Spec.Private() && asJSON(t, run.Public(engine.InMessage)) != asJSON(t, run) {
			t.Errorf("%s lost something", run.Spec.Command())
		}
	}
}

func TestAHostHearsOnlyErrorsThatAreMarkedPublic(t *testing.T) {
	public := engine.PublicError(errors.New("a worker died"))
	for want, err := range map[string]error{
		"a file was refused":              &engine.InputError{File: "zebra.csv", Key: "column", Message: "zebra"},
		"sequence: its value was refused": fmt.Errorf("zebra: %w", &engine.InputError{Key: "sequence", Message: "zebra"}),
		"a worker died":                   fmt.Errorf("zebra: %w (zebra)", public),

		"something was refused or failed; the page shows the cause": errors.New("zebra"),
	} {
		if got := engine.PublicMessage(err); got != want {
			t.Errorf("of %q a host hears %q, want %q", err, got, want)
		}
	}
}

func TestACommandHasTheReadersOptions(t *testing.T) {
	spec, err := engine.ParseKeys(map[string]string{"task": "series"})
	if err != nil {
		t.Fatal(err)
	}
	got := spec.CommandWith(input.Options{Column: "Sam's $um", Where: []string{"a=1", "b=2"}, Gaps: "fill"})
	if want := `--data your-file.csv --column 'Sam'\''s $um' --where 'a=1' --where 'b=2' --gaps fill`; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want it to end in %s", got, want)
	}
}
