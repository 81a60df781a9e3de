package engine

import (
	"strings"

	"engram/engine/input"
)

// Command returns the line for a POSIX shell that runs the spec. It names the
// seed and the keys that differ from their defaults.
func (s Spec) Command() string { return s.CommandWith(input.Options{}) }

// CommandWith is [Spec.Command] for a file that is read with some options. They may
// name the file's columns and values, so the line is as private as the file unless they
// come from [PublicOptions].
func (s Spec) CommandWith(options input.Options) string {
	s.values = publicKeys(s.values)
	words := []string{"engram", "run", "--task", s.Get("task")}
	if s.Get("method") != s.task.Method {
		words = append(words, "--method", s.Get("method"))
	}
	for _, p := range s.params {
		switch value := s.Get(p.Key); {
		case p.Key == dataHashKey:
			words = append(words, "--data", "your-file.csv")
			words = append(words, readerFlags(options)...)
		case value != p.Default || p.Key == seedParam.Key || p.Key == "symbols" && options.Symbols != "":
			words = append(words, "--"+p.Key, shellWord(value))
		}
	}
	return strings.Join(words, " ")
}

// readerFlags spells the options that are no keys of a spec.
func readerFlags(options input.Options) (words []string) {
	add := func(flag, value string) {
		if value != "" {
			words = append(words, flag, shellWord(value))
		}
	}
	add("--column", options.Column)
	for _, condition := range options.Where {
		add("--where", condition)
	}
	add("--decimal", options.Decimal)
	add("--dates", options.Dates)
	add("--gaps", options.Gaps)
	return words
}

func shellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyz0123456789.,+-"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
