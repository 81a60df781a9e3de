package course_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"engram/engine"
	"engram/engine/course"
)

// small keeps a search to some milliseconds.
const small = "task=t-maze-signal&population=20&max-evaluations=400"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(link string) engine.Result {
	return must(engine.Run(context.Background(), must(engine.ParseLink(link)).Spec, engine.Options{Threads: 2}))
}

// file is a result as a student who edits it sees it.
type file map[string]any

func fileOf(result engine.Result) (f file) {
	_ = json.Unmarshal(must(json.Marshal(result)), &f)
	return f
}

// absent, as the value of a field, deletes it.
type absent struct{}

func (f file) with(changes file) file {
	changed := maps.Clone(f)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_ string, value any) bool { return value == absent{} })
	return changed
}

func (f file) text() []byte { return must(json.MarshalIndent(f, "", " ")) }

func rulesOf(link string) course.Rules {
	return course.Rules{Challenge: new(must(course.ParseLink(link)))}
}

func verify(rules course.Rules, text []byte) course.Finding {
	return rules.Verify(context.Background(), func() ([]byte, error) { return text, nil }, engine.Options{Threads: 1})
}

func expect(t *testing.T, name string, found course.Finding, status course.Status, reason string) {
	t.Helper()
	mark := found.Mark
	if mark.Status != status || !strings.Contains(mark.Reason, reason) {
		t.Errorf("%s is %s: %s\nwant %s, with %q", name, mark.Status, mark.Reason, status, reason)
	}
	if (mark.Evaluations != nil) != (status == course.Verified) {
		t.Errorf("%s is %s, and its evaluations are %v", name, mark.Status, mark.Evaluations)
	}
	if hasScores := status != course.Unreadable && status != course.OffTask; hasScores != (mark.Fitness != nil) {
		t.Errorf("%s is %s, and its fitness is %v", name, mark.Status, mark.Fitness)
	}
}

func TestEachHandInGetsItsStatus(t *testing.T) {
	rules := rulesOf(small + "&challenge=Solve+it.&lock=ancestor,corridor")
	honest, other := fileOf(run(small+"&seed=7")), fileOf(run(small+"&seed=8"))
	bare := file{"format": 1, "spec": honest["spec"], "model": honest["model"]}
	stopped := engine.Result{Spec: must(engine.ParseLink(small)).Spec, Stop: "interrupted", Evaluations: 100}
	descendant := run(small + "&ancestor=" + string(must(json.Marshal(other["model"]))))
	for _, c := range []struct {
		name   string
		file   file
		status course.Status
		reason string
	}{
		{"an honest file", honest, course.Verified, ""},
		{"one with other free settings", fileOf(run(small + "&hidden=1")), course.Verified, ""},
		{"one with no version", honest.with(file{"version": absent{}}), course.Verified, ""},
		{"another task", fileOf(run("task=majority&max-evaluations=50")), course.OffTask, "task is majority"},
		{"an easier corridor", fileOf(run(small + "&corridor=3")), course.OffTask, "corridor is 3"},
		{"a descendant", fileOf(descendant), course.OffTask, "started from another model"},
		{"a better score", honest.with(file{"fitness": 1}), course.Mismatch, "claims fitness 1,"},
		{"fewer evaluations", honest.with(file{"evaluations": 90, "solvedAt": nil, "optimalAt": nil}), course.Mismatch, "goes on past"},
		{"a friend's run under one's own seed", other.with(file{"spec": honest["spec"]}), course.Mismatch, "another model"},
		{"a drawn curve", honest.with(file{"history": [][]int{{1, 124}}}), course.Mismatch, "history"},
		{"a bare model", bare, course.Scored, "claims no search"},
		{"a stopped search", fileOf(must(engine.Repeat(t.Context(), stopped, engine.Options{}))), course.Scored, "stopped early"},
		{"another release", honest.with(file{"version": "0.1.0"}), course.Scored, "0.1.0"},
		{"a damaged model", honest.with(file{"model": file{"genes": 3}}), course.Unreadable, "Model"},

		// No excuse for not repeating a search covers a false score, or shows a count.
		{"a false score from another release", honest.with(file{"version": "0.1.0", "fitness": 1}), course.Mismatch, "fitness"},
		{"a false score of a stopped search", honest.with(file{"stop": "interrupted", "fitness": 1}), course.Mismatch, "fitness"},
		{"a false score of a bare model", bare.with(file{"fitness": 0}), course.Mismatch, "fitness"},
		{"a false count with no stop", honest.with(file{"stop": absent{}, "evaluations": 399}), course.Mismatch, ""},
		{"a count past the budget", honest.with(file{"evaluations": 1e9}), course.Mismatch, "budget"},
		{"a solution after the end", honest.with(file{"version": "9", "solvedAt": 500}), course.Mismatch, "solvedAt"},
	} {
		expect(t, c.name, verify(rules, c.file.text()), c.status, c.reason)
	}
	for name, text := range map[string][]byte{
		"a truncated file": honest.text()[:300], "an empty one": nil, "an archive": []byte("PK\x03\x04{"),
		"an enormous one": make([]byte, engine.MaxFileBytes+1), "a study": slices.Concat(honest.text(), other.text()),
	} {
		expect(t, name, verify(rules, text), course.Unreadable, "")
	}
	expect(t, "a descendant, unlocked", verify(course.Rules{}, fileOf(descendant).text()), course.Verified, "ancestor")
	expect(t, "a descendant, with no lock key", verify(rulesOf(small+"&challenge=Go"), fileOf(descendant).text()), course.OffTask, "")
}

// alter returns a JSON value that differs from another in one random place.
func alter(value any, random *rand.Rand) any {
	switch value := value.(type) {
	case nil:
		return float64(1 + random.IntN(300))
	case bool:
		return !value
	case float64:
		return []float64{value + 1, value - 1, 2*value + 3, value + float64(1+random.IntN(1e6))}[random.IntN(4)]
	case string:
		return value + "0"
	case []any:
		if len(value) == 0 {
			return []any{1}
		}
		changed, at := slices.Clone(value), random.IntN(len(value))
		changed[at] = alter(value[at], random)
		return changed
	default:
		fields := value.(map[string]any)
		name := slices.Sorted(maps.Keys(fields))[random.IntN(len(fields))]
		return file(fields).with(file{name: alter(fields[name], random)})
	}
}

func TestNoEditedFileIsVerified(t *testing.T) {
	fields := []string{"model", "fitness", "solved", "optimal", "test", "evaluations", "solvedAt", "optimalAt", "digest"}
	for number, link := range []string{
		small,
		"task=maze&maze=%23%23%23%0A%23C%23%0A%23.%23%0A%23^%23%0A%23%23%23&population=20&max-evaluations=200",
		"task=majority&method=cma-es&max-evaluations=20",
		"task=double-pole&preset=paper&n=4&k=1&top=2&reservoir=4",
		"task=mackey-glass&n=4&k=1&top=2&reservoir=8&horizon=10",
	} {
		random := rand.New(rand.NewPCG(uint64(number), 0))
		honest := fileOf(run(link))
		expect(t, link, verify(course.Rules{}, honest.text()), course.Verified, "")
		for _, field := range fields {
			edits := []any{nil, absent{}}
			for range 4 {
				edits = append(edits, alter(honest[field], random))
			}
			for _, value := range edits {
				edited := honest.with(file{field: value})
				isSilence := value == nil || value == absent{}
				if isSilence && slices.Contains([]any{nil, false}, honest[field]) {
					continue // It claims the same as before.
				}
				forgeries := []file{edited}
				// A student can have engram replay put the scores and the digest right again.
				if parsed, err := engine.ParseResult(edited.text()); err == nil && field == "model" {
					if rescored, err := parsed.Rescore(); err == nil {
						forgeries = append(forgeries, fileOf(rescored))
					}
				}
				for _, forgery := range forgeries {
					mark := verify(course.Rules{}, forgery.text()).Mark
					if mark.Status != course.Mismatch && mark.Status != course.Unreadable {
						t.Errorf("%s with %s = %.100v is %s: %s", link, field, value, mark.Status, mark.Reason)
					}
				}
			}
		}
	}
}

// forge returns a file that moves a model to costly settings, with true scores, and claims a long search.
func forge(result engine.Result, keys map[string]string, evaluations int) []byte {
	result.Spec = must(result.Spec.With(keys))
	result.Evaluations = evaluations
	return fileOf(must(result.Rescore())).text()
}

func TestNoClaimCanHangOrExhaustTheMarker(t *testing.T) {
	honest := run(small)
	endless := map[string]string{"max-evaluations": "2000000000"}
	expect(t, "a long claim", verify(course.Rules{}, forge(honest, endless, 2e9)), course.Scored, "past the limit")
	expect(t, "a short claim", verify(course.Rules{}, forge(honest, endless, 400)), course.Mismatch, "goes on past")
	expect(t, "past the link's budget", verify(rulesOf(small), forge(honest, endless, 401)), course.Scored, "limit of 400")
	expect(t, "past the limit", verify(course.Rules{Limit: 399}, fileOf(honest).text()), course.Scored, "limit of 399")

	crowd := map[string]string{"population": "200000", "max-evaluations": "2000000000"}
	paper := run("task=t-maze-signal&preset=paper&hidden=32&population=10&max-evaluations=20")
	expect(t, "a crowd", verify(course.Rules{}, forge(paper, crowd, 1e6)), course.Scored, "memory")

	// On a busy machine even scoring may not end in time. Either way the marker goes on.
	corridors := map[string]string{"corridor": "10000,10000,10000,10000", "max-evaluations": "100000"}
	mark := verify(course.Rules{Patience: 200 * time.Millisecond}, forge(honest, corridors, 100_000)).Mark
	if !strings.Contains(mark.Reason, "the limit of 0.2 s") || mark.Evaluations != nil {
		t.Errorf("long corridors are %s: %s", mark.Status, mark.Reason)
	}
	if found := rulesOf(small).Examine(fileOf(run(small + "&seed=2")).text()); found.Search.Timed {
		t.Error("the teacher's own settings are timed, so their status would depend on the machine")
	}
}

func TestATeachersOwnMazeOrWorldIsTheTask(t *testing.T) {
	source := must(os.ReadFile("../../examples/worlds/thermostat.py"))
	for key, texts := range map[string][2]string{
		"maze":  {"#####\n#..C#\n#^###\n#####", "###\n#C#\n#^#\n###"},
		"world": {string(source), string(source) + "\nEASY = 1\n"},
	} {
		var specs [2]engine.Spec
		var files [2][]byte
		for i, text := range texts {
			keys := map[string]string{"task": key, key: text, "method": "cma-es", "max-evaluations": "200"}
			specs[i] = must(engine.ParseKeys(keys))
			files[i] = fileOf(must(engine.Run(t.Context(), specs[i], engine.Options{}))).text()
		}
		rules := rulesOf(must(course.New("Go & see #1: 100%", specs[0], nil)).Fragment())
		if rules.Challenge.Text != "Go & see #1: 100%" {
			t.Errorf("the sentence has become %q", rules.Challenge.Text)
		}
		expect(t, "the teacher's "+key, verify(rules, files[0]), course.Verified, "")
		expect(t, "another "+key, verify(rules, files[1]), course.OffTask, key)
		expect(t, "any "+key, verify(rulesOf("challenge=Make+one.&task="+key), files[1]), course.Verified, "")
	}
}

func TestABadLinkIsRefusedByItsCause(t *testing.T) {
	for link, want := range map[string]string{
		"task=series&challenge=Go": "private", "task=sequences": "private", "challenge=Go": "names no task",
		"task=majority&lock=sed": "sed", "task=maze&lock=maze": "has none", "screen=compare&task=majority": "race",
	} {
		if _, err := course.ParseLink(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", link, err, want)
		}
	}
}

func TestFilesOfTheFirstReleaseAreScoredAndNothingPrivateIsQuoted(t *testing.T) {
	for _, path := range must(filepath.Glob("../testdata/format1/runs/*.json")) {
		expect(t, path, verify(course.Rules{}, must(os.ReadFile(path))), course.Scored, "")
	}
	const rows = "sequence,label\nzq,quagga\nqz,zebra\nzzq,quagga\nqqz,zebra\n"
	spec := must(engine.ParseSpec(map[string]string{"task": "sequences", "max-evaluations": "50"}, rows))
	own := must(engine.Run(t.Context(), spec, engine.Options{}))
	expect(t, "one's own copy", verify(course.Rules{}, fileOf(own).text()), course.Verified, "")
	for _, text := range [][]byte{
		fileOf(own).text(), fileOf(own.Public(engine.InSharedFile)).text(), []byte("quagga," + rows),
		fileOf(own).with(file{"data": "quagga\n" + rows}).text(),
	} {
		for _, rules := range []course.Rules{{}, rulesOf(small)} {
			if mark := must(json.Marshal(verify(rules, text).Mark)); bytes.Contains(mark, []byte("quagga")) {
				t.Errorf("a mark quotes private data: %s", mark)
			}
		}
	}
}

func TestCopiesShowAndNamesStayText(t *testing.T) {
	original := fileOf(run(small))
	names := []string{"=1+1", "+1", "-1", "@SUM(A1)", "\tTab", " =1", "a;=1+1", "a\n=1", `a;"=1"`, "Zoë, \"Z\""}
	files := []string{"=copy.json", "other.json", "broken.json", "empty.json"}
	findings := []course.Finding{
		verify(course.Rules{}, file{"format": 1, "spec": original["spec"], "model": original["model"]}.text()),
		verify(course.Rules{}, fileOf(run(small+"&seed=2")).text()),
		verify(course.Rules{}, []byte("{")), verify(course.Rules{}, nil),
	}
	for i, name := range names {
		files = append(files, strings.Repeat("x", i+1))
		findings = append(findings, course.Rules{}.Examine(original.with(file{"student": name}).text()))
	}
	marks := course.Marks(files, findings)
	if !slices.Equal(marks[0].SameAs, files[4:]) || len(slices.Concat(marks[1].SameAs, marks[2].SameAs)) > 0 {
		t.Errorf("the copies are %v, %v and %v", marks[0].SameAs, marks[1].SameAs, marks[2].SameAs)
	}

	var table bytes.Buffer
	if err := course.WriteCSV(&table, marks); err != nil {
		t.Fatal(err)
	}
	rows := must(csv.NewReader(&table).ReadAll())
	for i, want := range []string{"'=1+1", "'+1", "'-1", "'@SUM(A1)", "'\tTab", "' =1", "a;'=1+1", "a\n'=1", `a;'"=1"`, names[9]} {
		if row := rows[5+i]; row[1] != want || !strings.HasPrefix(row[7], "'=copy.json") {
			t.Errorf("the name %q has the row %q", names[i], row)
		}
	}
}
