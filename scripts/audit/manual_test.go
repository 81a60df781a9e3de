//go:build unix

package audit

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// localLink matches a Markdown link to a file, and captures its path.
var localLink = regexp.MustCompile(`\]\(([^):#]+)[)#]`)

func TestEveryLinkWorksInAReleaseArchive(t *testing.T) {
	archive := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "../manual.sh", archive).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	pages, err := filepath.Glob(filepath.Join(archive, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, filepath.Join(archive, "README.md")) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range localLink.FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s, which the archive lacks", filepath.Base(page), link[1])
			}
		}
	}
}
