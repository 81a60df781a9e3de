package main

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func readLibrary(t *testing.T, module, file string) string {
	t.Helper()
	modules, err := openModules(module)
	if err != nil {
		t.Fatal(err)
	}
	source, err := fs.ReadFile(modules[module], file)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func TestAGuardFailsWhenItsLibraryChanges(t *testing.T) {
	for _, g := range guards {
		source := collapseSpaces(readLibrary(t, g.module, g.file))
		if err := g.check(fstest.MapFS{g.file: {Data: []byte(source)}}); err != nil {
			t.Error(err)
		}
		if g.check(fstest.MapFS{}) == nil {
			t.Errorf("the guard of %s passes without %s", g.workaround, g.file)
		}
		for _, quote := range g.quotes {
			changed := strings.ReplaceAll(source, collapseSpaces(quote), "changed()")
			err := g.check(fstest.MapFS{g.file: {Data: []byte(changed)}})
			if err == nil || !strings.Contains(err.Error(), g.workaround) {
				t.Errorf("without %q: got %v, want an error that names %s", quote, err, g.workaround)
			}
		}
	}
}

func TestAPatchOfVuguMustFitInOnePlace(t *testing.T) {
	script := readLibrary(t, vuguModule, "domrender/renderer-js-script.js")
	if _, err := patchVugu(script); err != nil {
		t.Fatal(err)
	}
	for _, patch := range vuguPatches {
		if _, err := patchVugu(strings.ReplaceAll(script, patch.old, "")); err == nil {
			t.Errorf("no error without %q", patch.old)
		}
		if _, err := patchVugu(script + patch.old); err == nil {
			t.Errorf("no error with %q twice", patch.old)
		}
	}
}
