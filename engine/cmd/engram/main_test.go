//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"engram/engine"
)

// TestMain makes the test binary the command itself when it is called engram,
// and puts it on the PATH under that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "engram" {
		if folder := os.Getenv("ENGRAM_TEST_SITE"); folder != "" {
			site = os.DirFS(folder)
			checkDemo = checkLink
		}
		main()
	}
	bin := must(os.MkdirTemp("", "engram"))
	defer os.RemoveAll(bin)
	if err := os.Symlink(must(os.Executable()), filepath.Join(bin, "engram")); err != nil {
		panic(err)
	}
	os.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	if signal.Ignored(syscall.SIGHUP) {
		// The tests run under nohup. A command inherits an ignored signal, but not a handled one.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shell is a user at a prompt, in an empty folder.
type shell struct {
	*testing.T
	folder string
}

func newShell(t *testing.T) shell {
	t.Parallel()
	return shell{t, t.TempDir()}
}

// process is a command line under way.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

func (s shell) start(line string) *process {
	p := &process{Cmd: exec.CommandContext(s.Context(), "sh", "-c", line)}
	p.Dir, p.Stdout, p.Stderr = s.folder, &p.stdout, &p.stderr
	if err := p.Start(); err != nil {
		s.Fatal(err)
	}
	return p
}

func (s shell) wait(p *process, status int) *process {
	s.Helper()
	if _ = p.Wait(); p.ProcessState.ExitCode() != status {
		s.Fatalf("%s: %v, want status %d\n%s%s", p.Args[2], p.ProcessState, status, &p.stdout, &p.stderr)
	}
	return p
}

// run returns what a line that must succeed prints.
func (s shell) run(line string) string {
	s.Helper()
	return s.wait(s.start(line), 0).stdout.String()
}

func (s shell) result(line string) engine.Result {
	s.Helper()
	return must(engine.ParseResult([]byte(s.run(line))))
}

func decode[T any](text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

// fails checks that a line prints nothing but one line of error.
func (s shell) fails(line string, status int, want string) {
	s.Helper()
	p := s.wait(s.start(line), status)
	if message := p.stderr.String(); p.stdout.Len() > 0 || strings.Count(message, "\n") != 1 || !strings.Contains(message, want) {
		s.Errorf("%s printed %q and %q, want one line with %q", line, &p.stdout, message, want)
	}
}

func (s shell) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(s.folder, name))
	return string(text)
}

func (s shell) until(what string, happened func() bool) {
	s.Helper()
	for began := time.Now(); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			s.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s shell) contains(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}
