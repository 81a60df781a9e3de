//go:build release

// Package release gets Engram in each way that a user can, and uses it away from this
// checkout. ./build.sh test release writes the archives and runs it.
package release

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"engram/engine"
)

const checkout = "../.."

// command returns a command as a user runs it in a folder, without the settings of build.sh.
func command(t *testing.T, folder string, words ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "env", words...) // env looks programs up on the PATH that is set below.
	cmd.Dir = folder
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GOTOOLCHAIN", "GOEXPERIMENT", "GOFLAGS", "GOROOT"}, name)
	})
	// go test puts the release's toolchain first on the PATH, where it would hide the user's.
	_, userPath, _ := strings.Cut(os.Getenv("PATH"), string(os.PathListSeparator))
	cmd.Env = append(cmd.Env, "PATH="+userPath)
	return cmd
}

// run returns the standard output of a command that must succeed.
func run(t *testing.T, folder string, words ...string) []byte {
	t.Helper()
	cmd := command(t, folder, words...)
	var errors strings.Builder
	cmd.Stderr = &errors
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(words, " "), err, output, &errors)
	}
	return output
}

// wantGoldenDigests runs a search of each method on each family of tasks.
func wantGoldenDigests(t *testing.T, program ...string) {
	t.Helper()
	golden, err := os.ReadFile(checkout + "/engine/testdata/digests.txt")
	if err != nil {
		t.Fatal(err)
	}
	tried := map[string]bool{}
	for fragment := range strings.FieldsSeq(string(golden)) {
		link, err := engine.ParseLink(fragment)
		if err != nil {
			t.Fatal(err)
		}
		kind := link.Spec.Get("method") + " on " + string(link.Spec.Task().Family)
		if tried[kind] {
			continue
		}
		tried[kind] = true
		output := run(t, t.TempDir(), slices.Concat(program, []string{"run", "--json", "--link", fragment})...)
		var result struct{ Digest string }
		if err := json.Unmarshal(output, &result); err != nil || result.Digest != link.Digest {
			t.Errorf("%s: the digest is %s with the error %v, want %s", kind, result.Digest, err, link.Digest)
		}
	}
	t.Logf("ran %d searches", len(tried))
}

// asset matches the name of a file that the page loads, which ends in a hash of its content.
var asset = regexp.MustCompile(`\b[a-z]+-[0-9a-f]{10}\.[a-z]+\b`)

// wantThePage has a program serve the page, and downloads every file that the page names.
func wantThePage(t *testing.T, program string) {
	t.Helper()
	server := command(t, t.TempDir(), program, "serve", "--addr", "127.0.0.1:0")
	printed, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test's context has killed it.
	line, err := bufio.NewReader(printed).ReadString('\n')
	address, found := strings.CutPrefix(strings.TrimSpace(line), "Engram is at ")
	if !found {
		t.Fatalf("serve printed %q, with the error %v", line, err)
	}
	names := asset.FindAllString(download(t, address), -1)
	if !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "worker-") }) {
		t.Errorf("the page names no worker among %q", names)
	}
	for _, name := range names {
		download(t, address+name)
	}
}

func download(t *testing.T, address string) string {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK || len(body) == 0 {
		t.Fatalf("%s: %s with %d bytes, and the error %v", address, response.Status, len(body), err)
	}
	return string(body)
}

// unpack returns the program in the archive for a platform.
func unpack(t *testing.T, platform string) string {
	t.Helper()
	folder, name := t.TempDir(), "engram-"+platform
	run(t, checkout, "tar", "-xzf", "dist/"+name+".tar.gz", "-C", folder)
	return filepath.Join(folder, name, "engram")
}

func TestThisMachinesArchiveSearchesAndServes(t *testing.T) {
	program := unpack(t, strings.Replace(runtime.GOOS, "darwin", "macos", 1)+"-"+runtime.GOARCH)
	wantGoldenDigests(t, program)
	wantThePage(t, program)
}

func TestTheArm64ArchiveGivesTheSameDigests(t *testing.T) {
	wantGoldenDigests(t, "qemu-aarch64", unpack(t, "linux-arm64"))
}

// The clone has what is committed, and is gone before its program runs.
func TestABuildOfACloneSearchesAndServes(t *testing.T) {
	origin, err := filepath.Abs(checkout)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	run(t, folder, "git", "clone", "--quiet", "--depth", "1", "file://"+origin, "clone")
	run(t, folder, "sh", "-c", "clone/build.sh && mv clone/dist/engram . && rm -rf clone")
	program := filepath.Join(folder, "engram")
	wantGoldenDigests(t, program)
	wantThePage(t, program)
}

func TestAPlainInstallSearchesAndSaysHowToGetThePage(t *testing.T) {
	folder := t.TempDir()
	run(t, checkout, "GOBIN="+folder, "go", "install", "./engine/cmd/engram")
	program := filepath.Join(folder, "engram")
	t.Logf("%s", run(t, folder, "go", "version", program))
	wantGoldenDigests(t, program)
	said, err := command(t, folder, program, "serve", "--addr", "127.0.0.1:0").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "./build.sh serve") {
		t.Errorf("serve says %q, with the error %v", said, err)
	}
}

// On these two targets Go fuses a product and a sum, unless the code prevents it.
func TestPlainBuildsThatMayFuseGiveTheSameBits(t *testing.T) {
	const test = "go test -vet=off -count=1 -timeout 30m -run EveryBuildGives|Format1"
	for name, line := range map[string]string{
		"amd64 v3": "GOARCH=amd64 GOAMD64=v3 " + test + " ./engine",
		"arm64":    "GOARCH=arm64 " + test + " -short -exec qemu-aarch64 ./engine",
	} {
		t.Run(name, func(t *testing.T) { t.Logf("%s", run(t, checkout, strings.Fields(line)...)) })
	}
}
