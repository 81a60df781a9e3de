package main

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
)

func TestTheCardsPictureHasAWholeAddress(t *testing.T) {
	t.Chdir("../..")
	add := func(name, ending string, content []byte) string {
		if size, err := png.DecodeConfig(bytes.NewReader(content)); err != nil || size.Width != 1200 || size.Height != 630 {
			t.Errorf("the picture is %+v, with error %v", size, err)
		}
		return name + "." + ending
	}
	for address, want := range map[string]string{
		"https://example.org":                       "https://example.org/card.png",
		"https://example.org/a&b":                   "https://example.org/a&amp;b/card.png",
		"https://example.org/engram/":               "https://example.org/engram/card.png",
		"https://example.org/engram/index.html#v=1": "https://example.org/engram/card.png",
	} {
		if tags, err := linkCard(address, add); err != nil || !strings.Contains(tags, `"og:image" content="`+want+`"`) {
			t.Errorf("%s gives %s and error %v", address, tags, err)
		}
	}
	if _, err := linkCard("example.org/engram", add); err == nil {
		t.Error("an address with no scheme is taken")
	}
	if tags, err := linkCard("", add); err != nil || strings.Contains(tags, "og:image") {
		t.Errorf("no address gives %s and error %v", tags, err)
	}
}
