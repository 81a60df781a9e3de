// Command generate writes the Go code of each .vugu file in wasm/ui. With
// -check it writes nothing, and fails if that code is out of date.
//
// It replaces vugugen, which would turn static markup into innerHTML that is
// rebuilt at every render, losing clicks and focus.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/vugu/vugu/gen"
)

// imports are the packages that markup may name.
var imports = []string{
	"strconv", "engram/engine", "engram/engine/display",
	"engram/engine/tasks/cart", "engram/engine/tasks/sequence", "engram/engine/tasks/series",
	"engram/site", "engram/wasm/internal/browser",
	"engram/wasm/call", "engram/wasm/internal/figure", "engram/wasm/internal/lab", "engram/wasm/internal/race", "engram/wasm/ui/share",
	"engram/wasm/internal/sketch",
}

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "only check that the generated code is current")
	flag.Parse()
	if err := generateAll(*check); err != nil {
		log.Fatal(err)
	}
}

func generateAll(check bool) error {
	scratch, err := os.MkdirTemp("", "engram-generate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	sources, err := filepath.Glob("wasm/ui/*.vugu")
	if err != nil {
		return err
	}
	for _, source := range sources {
		code, err := generate(source, scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
		target := strings.TrimSuffix(source, ".vugu") + "_vgen.go"
		if old, _ := os.ReadFile(target); bytes.Equal(old, code) {
			continue
		}
		if check {
			return fmt.Errorf("%s is out of date; run ./build.sh", target)
		}
		if err := os.WriteFile(target, code, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the code for a file such as world_panel.vugu, whose component is WorldPanel.
func generate(source, scratch string) ([]byte, error) {
	markup, err := os.ReadFile(source)
	if err != nil {
		return nil, err
	}
	var component strings.Builder
	for word := range strings.SplitSeq(strings.TrimSuffix(filepath.Base(source), ".vugu"), "_") {
		component.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	parser := gen.ParserGo{PackageName: "ui", StructType: component.String(), OutDir: scratch, OutFile: "out.go", NoOptimizeStatic: true}
	if err := parser.Parse(strings.NewReader(tighten(string(markup))), source); err != nil {
		return nil, err
	}
	code, err := os.ReadFile(filepath.Join(scratch, parser.OutFile))
	if err != nil {
		return nil, err
	}
	header := []byte("package ui\n\n")
	for _, path := range imports {
		if uses(markup, filepath.Base(path)) {
			header = fmt.Appendf(header, "import %q\n", path)
		}
	}
	return format.Source(bytes.Replace(code, []byte("package ui\n\n"), header, 1))
}
