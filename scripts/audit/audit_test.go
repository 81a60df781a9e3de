// Package audit checks the repository's rules that no compiler does.
package audit

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers is what each folder may import from this module, besides the folders
// inside it. The longest match holds. An entry covers its subfolders unless it ends in "!".
var layers = map[string][]string{
	"chart":  nil,
	"engine": nil,

	"engine/internal":               nil,
	"engine/internal/num":           nil,
	"engine/internal/core":          {"engine/internal/num"},
	"engine/internal/table":         foundation,
	"engine/internal/sequencefile":  append([]string{"engine/internal/table"}, foundation...),
	"engine/internal/task/sequence": append([]string{"engine/internal/sequencefile"}, foundation...),
	"engine/internal/seriesfile":    append([]string{"engine/internal/table"}, foundation...),
	"engine/internal/task/series":   append([]string{"engine/internal/seriesfile"}, foundation...),
	"engine/internal/program":       foundation,
	"engine/internal/task":          foundation,
	"engine/internal/nk":            foundation,
	"engine/internal/evolve":        foundation,
	"engine/internal/senn":          append([]string{"engine/internal/evolve"}, method...),
	"engine/internal/esn":           append([]string{"engine/internal/nk"}, method...),
	"engine/internal/rival":         append([]string{"engine/internal/evolve"}, method...),

	"engine/study": {"engine!", "engine/internal/core", "engine/internal/num", "chart"},
	"engine/cmd":   {"engine!", "engine/study", "engine/internal/core"},

	"site":        {"engine!"},
	"wasm/call":   {"engine!", "engine/study", "chart", "site"},
	"wasm/worker": {"engine!", "wasm/call"},
	"wasm":        {"engine!", "engine/study", "chart", "site"},
	"scripts":     {"engine!", "engine/study", "chart", "site", "wasm"},
}

var (
	foundation = []string{"engine/internal/core", "engine/internal/num"}
	method     = append([]string{"engine/internal/program"}, foundation...)
)

// onlyIn is the one folder that may import each library.
var onlyIn = map[string]string{
	"github.com/hajimehoshi/ebiten": "wasm/view",
	"github.com/vugu/vugu/js":       "wasm",
	"syscall/js":                    "wasm",
}

func within(path, folder string) bool {
	return path == strings.TrimSuffix(folder, "!") || strings.HasPrefix(path, folder+"/")
}

func goCommand(t *testing.T, env []string, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir, command.Env = "../..", append(os.Environ(), env...)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestImportsKeepToTheLayers(t *testing.T) {
	const format = `{{.ImportPath}} {{join .Imports " "}}`
	list := goCommand(t, nil, "list", "-f", format, "./...") +
		goCommand(t, []string{"GOOS=js", "GOARCH=wasm"}, "list", "-f", format, "./wasm/...")
	for line := range strings.Lines(list) {
		words := strings.Fields(line)
		path, ours := strings.CutPrefix(words[0], "engram/")
		if !ours {
			continue // a download's progress
		}
		layer := ""
		for folder := range layers {
			if within(path, folder) && len(folder) > len(layer) {
				layer = folder
			}
		}
		for _, imported := range words[1:] {
			inner, ours := strings.CutPrefix(imported, "engram/")
			allowed := func(folder string) bool { return within(inner, folder) }
			if ours && !allowed(layer) && !slices.ContainsFunc(layers[layer], allowed) {
				t.Errorf("%s may not import %s", path, inner)
			}
			for library, folder := range onlyIn {
				if within(imported, library) && !within(path, folder) {
					t.Errorf("%s may not import %s", path, imported)
				}
			}
		}
	}
}

// On arm64 Go fuses x*y + z unless the product is converted, and the fused
// instruction rounds once where other machines round twice.
func TestTheEngineHasNoFusedInstructionOnArm64(t *testing.T) {
	assembly := goCommand(t, []string{"GOOS=linux", "GOARCH=arm64"}, "build", "-gcflags=engram/engine/...=-S", "./engine")
	if !strings.Contains(assembly, "FMULS") {
		t.Fatalf("this is not the engine's assembly: %.300s", assembly)
	}
	for _, line := range regexp.MustCompile(`(?m)^.*\t(FN?M(ADD|SUB)[SD]|VFML[AS])\t.*$`).FindAllString(assembly, 20) {
		t.Error(line)
	}
}
