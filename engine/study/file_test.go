package study_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"engram/engine"
	"engram/engine/study"
)

func file(list []engine.Result) string {
	var text strings.Builder
	for _, r := range list {
		text.Write(must(study.Line(r)))
	}
	return text.String()
}

func read(text string) (seeds string, damage study.Damage, err error) {
	damage, err = study.Read(strings.NewReader(text), func(r engine.Result) error {
		seeds += r.Spec.Get("seed")
		return nil
	})
	return seeds, damage, err
}

func TestACutAnywhereLosesOnlyItsOwnResult(t *testing.T) {
	list := results(maze, 5, 6, 7)
	first, second, third := file(list[:1]), file(list[1:2]), file(list[2:])
	for cut := 1; cut < len(second)-1; cut++ {
		if seeds, damage, err := read(first + second[:cut]); seeds != "1" || damage.Tail != cut || err != nil {
			t.Fatalf("cut at %d: seeds %s, %+v, %v", cut, seeds, damage, err)
		}
		for _, joint := range []string{"", "\n"} {
			if seeds, damage, err := read(first + second[:cut] + joint + third); seeds != "13" || damage.Tail != 0 || !slices.Equal(damage.Lines, []int{2}) || err != nil {
				t.Fatalf("cut at %d and joined by %q: seeds %s, %+v, %v", cut, joint, seeds, damage, err)
			}
		}
	}
}

// savedForms returns a file as editors, shells and other programs save it again.
func savedForms(clean string) map[string]string {
	var indented bytes.Buffer
	for line := range strings.Lines(clean) {
		if err := json.Indent(&indented, []byte(line), "", "  "); err != nil {
			panic(err)
		}
	}
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	inUTF16 := func(order unicode.Endianness) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows))
	}
	return map[string]string{
		"Windows":              "\ufeff" + windows,
		"old Macintosh":        strings.ReplaceAll(clean, "\n", "\r"),
		"PowerShell":           inUTF16(unicode.LittleEndian),
		"big-endian UTF-16":    inUTF16(unicode.BigEndian),
		"empty lines":          "\n" + strings.ReplaceAll(clean, "\n", "\n \n"),
		"no line ends":         strings.ReplaceAll(clean, "\n", ""),
		"upper case":           strings.NewReplacer("TRUE", "true", "FALSE", "false", "NULL", "null").Replace(strings.ToUpper(clean)),
		"spaces after colons":  strings.ReplaceAll(clean, `":`, `": `),
		"indented":             indented.String(),
		"indented, on Windows": strings.ReplaceAll(indented.String(), "\n", "\r\n"),
		"a title":              "Runs of Tuesday\n\n# second try\n" + clean,
	}
}

func TestStudiesAsUsersSaveThem(t *testing.T) {
	list := results(maze, 5, 0, 6)
	want := must(json.Marshal(report(list)))
	forms := savedForms(file(list))
	forms["a power cut"] = file(list) + "\x00\x00\x00"
	forms["joined files with marks"] = "\ufeff" + file(list[:1]) + "\ufeff" + file(list[1:])
	for name, text := range forms {
		var pool study.Study
		damage, err := study.Read(strings.NewReader(text), pool.Add)
		if got := must(json.Marshal(pool.Report())); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: the error is %v, and the report %.300s", name, err, got)
		}
		if note := damage.Note(); (note != "") != (name == "a title") {
			t.Errorf("%s: the note is %q", name, note)
		}
	}
}

func TestResultsAsUsersSaveThem(t *testing.T) {
	clean := file(results(maze, 5))
	for name, text := range savedForms(clean) {
		got, err := engine.ParseResult([]byte(text))
		if err != nil || file([]engine.Result{got}) != clean {
			t.Errorf("%s: the error is %v, and the result %+v", name, err, got)
		}
	}
}

func wantInputError(t *testing.T, err error, want string) {
	t.Helper()
	if !errors.As(err, new(*engine.InputError)) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestOtherTextIsRefusedWithItsCause(t *testing.T) {
	one, two := file(results(maze, 5)), file(results(maze, 5, 6))
	for text, want := range map[string]string{
		two + "seed,solved\n":                "line 3: not an Engram result",
		two + `{"format":9}`:                 "line 3: the file has format 9",
		two + `{"format":1,,}`:               "line 3: not an Engram result, or a damaged one",
		"seed,solved\n1,true\n":              `line 1: not an Engram result: it must be one JSON object, and begins with "seed,solved"`,
		strings.Repeat("1,true\n", 99) + two: "line 1: not an Engram result",
		"[" + strings.TrimSpace(one) + "]":   "is a list",
	} {
		_, _, err := read(text)
		wantInputError(t, err, want)
	}
	for text, want := range map[string]string{
		"":                 "it is empty",
		two:                "a study of several runs",
		"[\n" + one + "]":  "is a list",
		one + "Thank you!": `followed by other text: "Thank you!"`,
		one[:100]:          "breaks off",
	} {
		_, err := engine.ParseResult([]byte(text))
		wantInputError(t, err, want)
	}
}

func TestOnlyARunOnOwnDataMayLackItsModel(t *testing.T) {
	private := result(ownSequences, 1, 5)
	private.Model = nil
	line := must(study.Line(private))
	if seeds, _, err := read(string(line)); seeds != "1" || err != nil {
		t.Errorf("read the seeds %q, with the error %v", seeds, err)
	}
	_, err := engine.ParseResult(line)
	wantInputError(t, err, "run its settings again")

	public := result(maze, 1, 5)
	public.Model = nil
	_, err = engine.Builtin().ParseRecord(must(study.Line(public)))
	wantInputError(t, err, `"model" is missing`)
}

// endlessLine is a file whose first line never ends.
type endlessLine struct{ bytesRead int }

func (e *endlessLine) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = 'x'
	}
	e.bytesRead += len(buffer)
	return len(buffer), nil
}

func TestReadingStopsAtTheLimitOfALine(t *testing.T) {
	var line endlessLine
	_, err := study.Read(&line, new(study.Study).Add)
	wantInputError(t, err, "line 1: it is longer than the limit")
	if line.bytesRead > 2*engine.MaxFileBytes {
		t.Errorf("it read %d bytes", line.bytesRead)
	}
}

func FuzzRead(f *testing.F) {
	text := file(slices.Concat(results(maze, 5, 0), results(maze+"&hidden=3", 7, 8)))
	f.Add(text)
	f.Add(text[:300] + text)
	f.Add("{\n}")
	f.Fuzz(func(t *testing.T, text string) {
		var pool study.Study
		if damage, err := study.Read(strings.NewReader(text), pool.Add); damage.Tail > len(text) || err != nil && !errors.As(err, new(*engine.InputError)) {
			t.Fatal(damage, err)
		}
		r := pool.Report()
		must(r.Table())
		r.Grid()
		if err := errors.Join(json.NewEncoder(io.Discard).Encode(r), r.WriteCSV(io.Discard), r.WriteSVG(io.Discard)); err != nil {
			t.Fatal(err)
		}
	})
}
