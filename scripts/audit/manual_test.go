//go:build unix

package audit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	// localLink matches a Markdown link with no scheme, and captures its path and its anchor.
	localLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	codeBlock = regexp.MustCompile("(?ms)^```.*?^```")
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// notInAnchor matches the characters of a heading that GitHub leaves out of its anchor.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// proseOf returns a Markdown file without its code blocks.
func proseOf(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return codeBlock.ReplaceAllString(string(text), "")
}

// anchorsOf returns the anchors that GitHub gives to the headings of a Markdown file.
func anchorsOf(t *testing.T, page string) map[string]bool {
	t.Helper()
	anchors := map[string]bool{}
	for _, match := range heading.FindAllStringSubmatch(proseOf(t, page), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		name := strings.ReplaceAll(words, " ", "-")
		anchor := name
		for repeat := 1; anchors[anchor]; repeat++ {
			anchor = fmt.Sprintf("%s-%d", name, repeat)
		}
		anchors[anchor] = true
	}
	return anchors
}

// pagesIn lists the Markdown files of a folder.
func pagesIn(t *testing.T, folder string) []string {
	t.Helper()
	pages, err := filepath.Glob(filepath.Join(folder, "*.md"))
	if err != nil || len(pages) == 0 {
		t.Fatalf("%s has no pages: %v", folder, err)
	}
	return pages
}

// An archive holds only files of the repository, so a link that works here works there too.
func TestEveryLinkWorksInAReleaseArchive(t *testing.T) {
	archive := t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "../manual.sh", archive).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	// Go's cache of test results notices only files that the test itself opens.
	for _, page := range append(pagesIn(t, "../.."), pagesIn(t, "../../docs")...) {
		proseOf(t, page)
	}
	for _, page := range append(pagesIn(t, archive), pagesIn(t, filepath.Join(archive, "docs"))...) {
		name := strings.TrimPrefix(page, archive+"/")
		for _, link := range localLink.FindAllStringSubmatch(proseOf(t, page), -1) {
			path, anchor := link[1], link[2]
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which the archive lacks", name, path)
			} else if anchor != "" && !anchorsOf(t, target)[anchor] {
				t.Errorf("%s links to %s#%s, but there is no such heading", name, path, anchor)
			}
		}
	}
}

func TestTheContentsListEveryPage(t *testing.T) {
	contents := proseOf(t, "../../docs/README.md")
	for _, page := range pagesIn(t, "../../docs") {
		if name := filepath.Base(page); name != "README.md" && !strings.Contains(contents, "]("+name+")") {
			t.Errorf("docs/README.md has no link to %s", name)
		}
	}
}
