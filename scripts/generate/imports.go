package main

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// commonImports are the packages that any markup may name.
var commonImports = []string{
	"strconv", "engram/engine", "engram/engine/display", "engram/wasm/internal/widget", "engram/wasm/internal/words",
}

// availableImports lists the packages that the markup in a folder may name: the common
// ones, and those of Engram that the Go files beside it import.
func availableImports(folder string) ([]string, error) {
	imports := slices.Clone(commonImports)
	sources, _ := filepath.Glob(filepath.Join(folder, "*.go")) // The pattern is valid.
	for _, source := range sources {
		if strings.HasSuffix(source, "_vgen.go") || strings.HasSuffix(source, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.ImportsOnly)
		if err != nil {
			return nil, err
		}
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); strings.HasPrefix(imported, "engram/") {
				imports = append(imports, imported)
			}
		}
	}
	slices.Sort(imports)
	return slices.Compact(imports), nil
}

// uses reports whether markup names a package, in a Go expression or in a component's tag.
func uses(markup []byte, name string) bool {
	inExpression := `='(?:[^']*[^\w.'])?` + name + `\.[A-Z]`
	inTag := `<` + name + `:`
	return regexp.MustCompile(inExpression + "|" + inTag).Match(markup)
}
