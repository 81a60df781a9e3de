// Package audit checks the repository's rules that no compiler does.
package audit

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// dependOn makes Go's test cache run a test again when a file in a folder changes.
// The cache sees the files that a test looks at, but not those that its commands read.
func dependOn(t *testing.T, folder string) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err == nil {
			_, err = os.Stat(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func goCommand(t *testing.T, env []string, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = "../.."
	command.Env = append(os.Environ(), env...)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// On arm64 Go fuses x*y + z unless the product is converted, and the fused
// instruction rounds once where other machines round twice.
func TestTheEngineHasNoFusedInstructionOnArm64(t *testing.T) {
	dependOn(t, "../../engine")
	arm64 := []string{"GOOS=linux", "GOARCH=arm64"}
	assembly := goCommand(t, arm64, "build", "-gcflags=engram/engine/...=-S", "./engine", "./engine/study")
	if !strings.Contains(assembly, "FMULS") {
		t.Fatalf("this is not the engine's assembly: %.300s", assembly)
	}
	fused := regexp.MustCompile(`(?m)^.*\t(FN?M(ADD|SUB)[SD]|VFML[AS])\t.*$`)
	for _, line := range fused.FindAllString(assembly, 20) {
		t.Error(line)
	}
}
