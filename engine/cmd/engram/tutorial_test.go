//go:build unix

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// A tutorialStep is a command that the tutorial shows, with the lines that it shows beneath.
type tutorialStep struct {
	command string
	output  []string
}

// tutorialSteps reads the tutorial's code blocks. Each must be a transcript, in which "$ "
// starts a command, so that no command can escape the test.
func tutorialSteps(t *testing.T) []tutorialStep {
	var steps []tutorialStep
	parts := strings.Split(string(must(os.ReadFile("../../../docs/tutorial.md"))), "```")
	for i := 1; i < len(parts); i += 2 {
		if !strings.HasPrefix(parts[i], "console\n$ ") {
			t.Fatalf("this block is not a console block that starts with a command:\n%s", parts[i])
		}
		for line := range strings.Lines(strings.TrimPrefix(parts[i], "console\n")) {
			line = strings.TrimSuffix(line, "\n")
			if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
				steps = append(steps, tutorialStep{command: command})
				continue
			}
			last := &steps[len(steps)-1]
			last.output = append(last.output, line)
		}
	}
	return steps
}

// shows reports whether the step's output is what was printed. An ellipsis stands for the
// rest of its line, or for any number of lines if it is alone. Spaces at a line's end do not count.
func (step tutorialStep) shows(printed string) bool {
	var pattern strings.Builder
	for _, line := range step.output {
		if line == "…" {
			pattern.WriteString(`(.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + ` *\n`)
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$").MatchString(printed)
}

// serveBriefly starts a server, and returns what it prints once it listens. The usual port
// may be taken, so the server gets a free one, and the text has the usual one in its place.
func (s shell) serveBriefly(command string) string {
	p := s.start("ENGRAM_TEST_SITE=. exec " + command + " --addr 127.0.0.1:0 > served.txt 2>&1")
	s.until("the address", func() bool { return strings.HasSuffix(s.read("served.txt"), "\n") })
	printed := s.read("served.txt")
	_ = p.Process.Signal(os.Interrupt) // If it has already ended, wait says how.
	s.wait(p, exitInterrupted)
	usual := serveCommand().Flag("addr").DefValue
	return regexp.MustCompile(`127\.0\.0\.1:\d+`).ReplaceAllString(printed, usual)
}

func TestEveryCommandOfTheTutorialPrintsWhatItShows(t *testing.T) {
	s := newShell(t)
	steps := tutorialSteps(t)
	if len(steps) == 0 {
		t.Fatal("the tutorial has no commands")
	}
	for _, step := range steps {
		var printed string
		if step.command == "engram serve" {
			printed = s.serveBriefly(step.command)
		} else {
			printed = s.run("exec 2>&1; " + step.command)
		}
		if !step.shows(printed) {
			t.Errorf("%s printed\n%s\nbut the tutorial shows\n%s", step.command, printed, strings.Join(step.output, "\n"))
		}
	}
}
