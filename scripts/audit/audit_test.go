// Package audit checks the repository's rules that no compiler does.
package audit

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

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
