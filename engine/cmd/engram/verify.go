package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"engram/engine"
	"engram/engine/course"
	"engram/engine/display"
	"engram/engine/input"
)

// byteOrderMark makes Excel read a CSV file as UTF-8, which the names of a class need.
const byteOrderMark = "\uFEFF"

type verifyFlags struct {
	link, csv               string
	json                    bool
	limit, seconds, workers int
}

func verifyCommand() *cobra.Command {
	f := verifyFlags{workers: runtime.GOMAXPROCS(0)}
	cmd := &cobra.Command{
		Use:   "verify [--link URL] FILE...",
		Short: "Mark a class's hand-ins, by running each search again",
		Example: "  engram verify ada.json bo.json\n" +
			"  engram verify --link 'https://example.org/engram/#task=majority&challenge=…' hand-ins/ --csv marks.csv",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return input.Errorf("verify needs the files that were handed in, or their folder")
			}
			return nil
		},
		RunE: f.verify,
	}
	cmd.Flags().StringVar(&f.link, "link", "", "Hold the files against the task and the locks of a challenge's `URL`.")
	cmd.Flags().BoolVar(&f.json, "json", false, "Print the marks as JSON, and nothing else.")
	cmd.Flags().StringVar(&f.csv, "csv", "", "Write the marks to a CSV `FILE`, for a gradebook.")
	addCountFlag(cmd, &f.limit, course.LimitParam)
	addCountFlag(cmd, &f.seconds, course.SecondsParam)
	addWorkersFlag(cmd, &f.workers)
	return cmd
}

func (f *verifyFlags) verify(cmd *cobra.Command, args []string) error {
	rules := course.Rules{Limit: f.limit, Patience: time.Duration(f.seconds) * time.Second}
	if cmd.Flag("link").Changed { // An empty variable in a script must not pass for no challenge.
		challenge, err := course.ParseLink(f.link)
		if err != nil {
			return err
		}
		rules.Challenge = &challenge
	}
	var paths []string
	for _, arg := range args {
		paths = append(paths, f.filesAt(arg)...)
	}
	out := output{f.csv, marksCSV}
	if err := out.check(paths...); err != nil {
		return err
	}

	marks := f.markAll(cmd.Context(), rules, paths, cmd.ErrOrStderr())
	if cmd.Context().Err() != nil {
		return cmp.Or(f.print(cmd.OutOrStdout(), marks), error(interruption("the files with no status were not marked")))
	}
	saveErr := out.write(func(w io.Writer) error {
		_, err := io.WriteString(w, byteOrderMark)
		return cmp.Or(err, course.WriteCSV(w, marks))
	})
	return cmp.Or(saveErr, f.print(cmd.OutOrStdout(), marks))
}

// filesAt returns the files beneath a folder, as a course platform's download has them. It
// leaves out hidden ones, and the table of an earlier marking. Any other path stands for itself.
func (f *verifyFlags) filesAt(path string) (files []string) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}
	}
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(path, name)
		hidden := err == nil && name != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil: // It gets a row, which tells why it cannot be read.
			files = append(files, file)
		case !hidden && !entry.IsDir() && !sameFile(file, f.csv):
			files = append(files, file)
		}
		return nil
	})
	if files == nil {
		return []string{path}
	}
	return files
}

// markAll gives each file a core, or several if there are cores to spare.
func (f *verifyFlags) markAll(ctx context.Context, rules course.Rules, paths []string, stderr io.Writer) []course.Mark {
	bar := newBar(stderr, len(paths))
	defer func() { _ = bar.Finish() }()
	options := engine.Options{Threads: max(1, f.workers/len(paths))}
	findings := make([]course.Finding, len(paths))
	cores := make(chan struct{}, f.workers)
	var marking sync.WaitGroup
	for i, path := range paths {
		cores <- struct{}{}
		marking.Go(func() {
			defer func() { <-cores }()
			findings[i] = rules.Verify(ctx, func() ([]byte, error) { return readHandIn(path) }, options)
			_ = bar.Add(1)
		})
	}
	marking.Wait()
	return course.Marks(paths, findings)
}

// readHandIn is [readFile] with an error that leaves out the path, which the mark has already.
func readHandIn(path string) ([]byte, error) {
	text, err := readFile(path)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), path+": "))
	}
	return text, nil
}

func (f *verifyFlags) print(w io.Writer, marks []course.Mark) error {
	if f.json {
		return writeJSON(w, marks)
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "file\tstudent\tstatus\tresult\tfitness\ttest\tevaluations\tnotes")
	for _, mark := range marks {
		cells := cellsOf(mark)
		for i, cell := range cells {
			cells[i] = cmp.Or(printable(cell), "-")
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	_ = table.Flush() // It writes to memory.
	_, err := fmt.Fprintf(w, "%s\n%s\n", &text, course.Tally(marks))
	return err
}

func cellsOf(mark course.Mark) []string {
	var fitness, evaluations string
	if mark.Fitness != nil {
		fitness = display.Rounded(*mark.Fitness, 6)
	}
	if mark.Evaluations != nil {
		evaluations = display.Count(*mark.Evaluations)
	}
	notes := mark.Reason
	if len(mark.SameAs) > 0 {
		notes += " Same model as " + strings.Join(mark.SameAs, ", ") + "."
	}
	return []string{mark.File, mark.Student, string(mark.Status), mark.Outcome(), fitness, mark.TestScore(), evaluations, notes}
}

// printable replaces the characters by which a student's text could redraw the teacher's
// terminal, start a row of its own, or reverse the rest of its row.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
