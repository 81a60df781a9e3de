package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// sourceOf returns the real text of the file that a patch changes.
func sourceOf(t *testing.T, p patch) string {
	t.Helper()
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", p.importPath).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), p.file))
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// applyTo applies a patch to a package of one file.
func applyTo(t *testing.T, p patch, file, source string) ([]string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), file)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return p.apply([]string{"-l", p.flag(), path}, t.TempDir())
}

func TestTheCompilerGetsAPatchedCopy(t *testing.T) {
	for _, p := range patches {
		args, err := applyTo(t, p, p.file, sourceOf(t, p))
		if err != nil || len(args) != 2 || args[0] != "-l" {
			t.Fatalf("%s: the arguments are %q, and the error is %v", p.importPath, args, err)
		}
		patched, err := os.ReadFile(args[1])
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range p.changes {
			if strings.Contains(string(patched), c.old) {
				t.Errorf("%s still has %s", p.importPath, c.old)
			}
		}
	}
}

func TestAPatchFailsIfItsCodeHasChanged(t *testing.T) {
	for _, p := range patches {
		source := sourceOf(t, p)
		if _, err := applyTo(t, p, "renamed.go", source); err == nil {
			t.Errorf("%s passed without its file %s", p.importPath, p.file)
		}
		for _, c := range p.changes {
			if _, err := applyTo(t, p, p.file, strings.Replace(source, c.old, "", 1)); err == nil {
				t.Errorf("%s passed without %s", p.importPath, c.old)
			}
			if _, err := applyTo(t, p, p.file, source+c.old); err == nil {
				t.Errorf("%s passed with a second %s", p.importPath, c.old)
			}
		}
	}
}

func TestAnEditedPatchIsNotTakenFromTheCache(t *testing.T) {
	edited := patches[0]
	edited.changes = slices.Clone(edited.changes)
	edited.changes[0].new += " "
	if edited.flag() == patches[0].flag() {
		t.Error("the compiler's flags stay the same, so Go would not compile the package again")
	}
}
