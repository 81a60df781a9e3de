package audit

import (
	"io/fs"
	"os"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
)

func TestOnlyRecipesNameATaskInAMethod(t *testing.T) {
	forbidden := []string{".Family"}
	for _, info := range engine.Builtin().Tasks() {
		forbidden = append(forbidden, strconv.Quote(info.Name), strconv.Quote(string(info.Family)))
	}
	methods := os.DirFS("../../engine/methods")
	recipesWithNames := 0
	err := fs.WalkDir(methods, ".", func(path string, _ fs.DirEntry, err error) error {
		isTest := strings.HasSuffix(path, "_test.go") || strings.Contains(path, "test/")
		if err != nil || isTest || !strings.HasSuffix(path, ".go") {
			return err
		}
		code, err := fs.ReadFile(methods, path)
		for _, name := range forbidden {
			switch {
			case !strings.Contains(string(code), name):
			case strings.HasSuffix(path, "/recipes.go"):
				recipesWithNames++
			default:
				t.Errorf("%s has %s, which belongs in recipes.go", path, name)
			}
		}
		return err
	})
	if err != nil || recipesWithNames == 0 {
		t.Fatalf("found %d names in recipes, and the error %v", recipesWithNames, err)
	}
}
