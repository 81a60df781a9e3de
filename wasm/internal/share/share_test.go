package share_test

import (
	"strings"
	"testing"

	"engram/engine"
	"engram/site"
	"engram/wasm/internal/share"
)

func TestWhichAddressesAreLocal(t *testing.T) {
	for address, want := range map[string]bool{
		"http://127.0.0.1:8080/": true, "http://localhost/": true, "http://[::1]:8080/": true, "http://0.0.0.0/": true,
		"http://192.168.1.20/": true, "http://laptop.local/": true, "http://laptop:8080/": true, "file:///engram.html": true,
		"https://example.org/engram/": false, "http://203.0.113.5/": false, "https://localhost.example.org/": false,
	} {
		if share.IsLocal(address) != want {
			t.Errorf("IsLocal(%q) is not %v", address, want)
		}
	}
}

func TestAPublicAddressAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		" example.org/engram/ ":             "https://example.org/engram/",
		"example.org:8443/engram/":          "https://example.org:8443/engram/",
		"HTTP://example.org/e.html#task=ab": "http://example.org/e.html",
		"https://example.org/my course/":    "https://example.org/my%20course/",
		"javascript:alert(1)":               "",
		"ftp://example.org/":                "",
		"":                                  "",
	} {
		if got, err := share.Public(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("Public(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestMarkupStaysTextInAFrame(t *testing.T) {
	code := share.Frame(`https://example.org/?"><script>#a=1&b=2`, `<b>"`, 400, false)
	if strings.Count(code, "<") != 2 || strings.Count(code, `"`) != 14 || !strings.Contains(code, "#a=1&amp;b=2") {
		t.Error(code)
	}
}

func TestEveryTrainedMouseAndCounterFitsALink(t *testing.T) {
	for _, task := range engine.Builtin().Tasks() {
		spec, _ := engine.ParseSpec(map[string]string{"task": task.Name}, "")
		if example, found := site.Example(spec); found && task.Method == "senn" {
			link := engine.Link{Spec: example.Spec, Model: example.Model, Digest: example.Digest}
			if length := len("https://example.org/engram/#" + link.Fragment()); length > share.LongestLink {
				t.Errorf("%s needs %d characters", task.Name, length)
			}
		}
	}
}
