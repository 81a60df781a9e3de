package markdown_test

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"engram/engine"
	"engram/lesson"
	"engram/lesson/markdown"
)

const (
	demo    = "```engram\ntask=majority\n```\n"
	opening = "# A\n\n## B\n"
)

// parse reads a lesson whose folder has one image and one text.
func parse(source string) (read lesson.Lesson, warnings string, err error) {
	files := map[string]string{"my pictures/dot.gif": "GIF89a", "marks.png": "Ada,10"}
	read, err = markdown.Parse([]byte(source), markdown.Options{
		CheckDemo: func(keys string) error {
			_, err := engine.ParseLink(keys)
			return err
		},
		ReadImage: func(path string) ([]byte, error) {
			if files[path] == "" {
				return nil, errors.New(path + ": no such file")
			}
			return []byte(files[path]), nil
		},
		Warn: func(warning error) { warnings += warning.Error() },
	})
	return read, warnings, err
}

func TestALessonReadsTheSameHoweverItWasSaved(t *testing.T) {
	source := "# Ones & *zeros*\n\nCount\nthém.\n\n## Can it?\n\nIs 1 < 2? <b onclick=x>Yes</b>\n\n<script>x</script>\n\n" +
		"```engram\ntask=majority&seed = 1\n&autorun=1\n```\n\n### Answer\n\n**It can.**\n\n## Again\n\n" + demo + "## The end\n"
	want := lesson.Lesson{Title: "Ones & zeros", Summary: "Count thém.", Introduction: "<p>Count\nthém.</p>\n", Parts: []lesson.Part{{
		Title:  "Can it?",
		HTML:   "<p>Is 1 &lt; 2? &lt;b onclick=x&gt;Yes&lt;/b&gt;</p>\n<p>&lt;script&gt;x&lt;/script&gt;</p>\n",
		Answer: "<p><strong>It can.</strong></p>\n",
		Demo:   "task=majority&seed=1&autorun=1",
	}, {Title: "Again", Demo: "task=majority"}, {Title: "The end"}}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source)
	for _, text := range []string{
		source, strings.ReplaceAll(source, "\n", "\r\n"), strings.ReplaceAll(source, "\n", "\r"), "\uFEFF" + source, utf16,
		strings.ReplaceAll(source, "# ", "#\u00A0"),
	} {
		if got, _, err := parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v and error %v, want %+v", got, err, want)
		}
	}
}

func TestADemoMayBeAWholeLinkOrStandInAList(t *testing.T) {
	for _, text := range []string{
		"```engram\nhttps://example.org/engram/?a=b#task=majority\n```", "~~~ Engram\n#task=majority\n~~~",
		"1. Try it:\n   ```engram\n   task=majority\n   ```",
	} {
		got, _, err := parse(opening + text)
		if err != nil || got.Parts[0].Demo != "task=majority" || strings.Contains(got.Parts[0].HTML, "majority") {
			t.Errorf("%q gives %+v and error %v", text, got, err)
		}
	}
}

func TestAFaultNamesItsLineAndItsCause(t *testing.T) {
	keys := func(lines string) string { return opening + "```engram\ntask=majority\n\n" + lines + "\n```\n" }
	for source, want := range map[string]string{
		"":                                      "the file is empty",
		"\n## A part\n" + demo:                  "line 2: a lesson must begin with its title",
		"#\n## A part\n" + demo:                 "line 1: a lesson must begin with its title",
		opening + demo + "\n# C\n":              "line 8: a lesson has one # heading",
		opening + demo + demo:                   "line 7: this part has a demo already",
		"# A\n" + demo:                          "line 2: a demo belongs to a part",
		opening + "```engram\n```":              "line 4: this demo is empty",
		"# A\n\nText.\n":                        "no part",
		opening + strings.Repeat("## C\n", 100): "line 103: a lesson has at most 100 parts",
		opening + "Caf\xe9":                     "line 4: this is not text in UTF-8",
		keys("sede=2"):                          `did you mean "seed"?`,
		keys("seed=2&colour=red"):               "line 7: ",
		keys("seed=2\npopulation=-4"):           "line 8: population: ",
		keys("seed=2\npace=slow"):               "line 8: pace: ",
		keys("# A remark"):                      "line 7: a demo holds only keys",
		opening + "Text\nand ![a](gone.png)":    "line 5: gone.png: no such file",
		opening + "![a](marks.png)":             `line 4: "marks.png" is not a PNG`,
	} {
		if _, _, err := parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q gives error %v, want %q", source, err, want)
		}
	}
}

func TestLinksOpenElsewhereAndImagesComeInside(t *testing.T) {
	const (
		elsewhere = `" target="_blank" rel="noopener noreferrer">`
		dot       = `<img src="" alt="a" data-image="0">`
	)
	for _, c := range []struct {
		source, html string
		warns        bool
	}{
		{"[a](https://example.org)", `<a href="https://example.org` + elsewhere + "a</a>", false},
		{"<https://example.org>", `<a href="https://example.org` + elsewhere + "https://example.org</a>", false},
		{"[a](#task=majority)", `<a href="#task=majority` + elsewhere + "a</a>", false},
		{"[*a* b](javascript:alert(1))", "<em>a</em> b", true},
		{"[a](&#74;avaScript&colon;alert(1))", "a", true},
		{"<javascript:alert(1)>", "javascript:alert(1)", true},
		{"[a](#answer)", "a", true},
		{"![a](my%20pictures/dot.gif)", dot, false},
		{`![a](<my pictures\dot.gif>)`, dot, false},
		{"![a](data:image/gif;base64,R0lGODlh)", dot, false},
		{"![a](https://example.org/a.png)", `<a href="https://example.org/a.png` + elsewhere + "a</a>", true},
	} {
		got, warnings, err := parse(opening + c.source)
		if err != nil || got.Parts[0].HTML != "<p>"+c.html+"</p>\n" || strings.HasPrefix(warnings, "line 4: ") != c.warns {
			t.Errorf("%s gives %+v, warning %q and error %v", c.source, got.Parts, warnings, err)
		}
		if c.html == dot && !slices.Equal(got.Images, []string{"data:image/gif;base64,R0lGODlh"}) {
			t.Errorf("%s gives the images %q", c.source, got.Images)
		}
	}
}

func TestNoTextBecomesAScriptOrARequest(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"[", "![", "]", "](", ")", "<", ">", `"`, " ", "\n", "\n\n", "`", "```", "|", "|-|\n", "a", "[a]: ", "[a]", "&#58;", "\\",
		"javascript:x", "//example.org", "data:text/html,x", "<script>", "</script>", "<img src=x>", "my%20pictures/dot.gif",
	})
	active := regexp.MustCompile(`<script|href="(javascript|data)|<img src="[^"]`)
	rapid.Check(t, func(t *rapid.T) {
		got, _, err := parse(opening + strings.Join(rapid.SliceOfN(pieces, 0, 30).Draw(t, "pieces"), ""))
		if err == nil && active.MatchString(got.Parts[0].HTML) {
			t.Fatal(got.Parts[0].HTML)
		}
	})
}
