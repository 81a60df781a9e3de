package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"engram/engine/input"
	"engram/lesson/markdown"
	"engram/lesson/offline"
)

// checkDemo is the page's own check of a demo. Like site, it is nil in a build without the page.
var checkDemo func(keys string) error

var lessonFile = fileKind{"a built lesson", func(file io.Reader) bool {
	head, _ := io.ReadAll(io.LimitReader(file, 16<<10)) // What cannot be read does not match.
	return bytes.Contains(head, []byte(offline.Mark))
}}

func lessonCommand() *cobra.Command {
	out := output{kind: lessonFile}
	cmd := &cobra.Command{
		Use:     "lesson FILE.md --out FILE.html",
		Short:   "Build your own lesson into one file that works offline",
		Example: "  engram lesson counting.md --out counting.html",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return input.Errorf("lesson needs one Markdown file, and got %d", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return buildLesson(args[0], out, cmd.ErrOrStderr()) },
	}
	cmd.Flags().StringVar(&out.path, "out", "", "Write the lesson to `FILE`, which opens in a browser.")
	return cmd
}

func buildLesson(path string, out output, stderr io.Writer) error {
	if out.path == "" {
		return input.KeyErrorf("out", "is missing; name the file to write, as in --out lesson.html")
	}
	if site == nil {
		return errors.New("a lesson holds the page, and this build does not have the page inside; " +
			"use a release's engram, or in a clone of Engram run ./build.sh and then dist/engram lesson")
	}
	if err := out.check(path); err != nil {
		return err
	}
	source, err := readFile(path)
	if err != nil {
		return err
	}
	lesson, err := markdown.Parse(source, markdown.Options{
		CheckDemo: checkDemo,
		ReadImage: func(name string) ([]byte, error) {
			if !filepath.IsAbs(name) {
				name = filepath.Join(filepath.Dir(path), name)
			}
			return readFile(name)
		},
		Warn: func(warning error) { fmt.Fprintln(stderr, "engram: warning:", inFile(path, warning)) },
	})
	if err != nil {
		return inFile(path, err)
	}
	playground, err := fs.ReadFile(site, "engram.html")
	if err != nil {
		return err
	}
	built, err := offline.Build(playground, lesson)
	if err != nil {
		return err
	}
	return out.write(func(w io.Writer) error {
		_, err := w.Write(built)
		return err
	})
}
