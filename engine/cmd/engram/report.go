package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"engram/engine/input"
	"engram/engine/study"
)

type reportFlags struct {
	json, markdown, grid bool
	csv, runsCSV, svg    string
	columns              []string
	baseline             map[string]string
}

func reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report FILE.jsonl...",
		Short: "Give the medians, intervals and rank tests of studies",
		Example: "  engram report shard-*.jsonl --svg race.svg\n" +
			"  engram report race.jsonl --markdown --columns solved,solved-at,test --baseline method=neat",
		RunE: f.report,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.json, "json", false, "Print every figure as JSON, and nothing else.")
	flags.BoolVar(&f.markdown, "markdown", false, "Print one table in Markdown.")
	flags.BoolVar(&f.grid, "grid", false, "Print a row for each task and a column for each setting.")
	flags.StringSliceVar(&f.columns, "columns", nil,
		"Print the columns with these `NAMES`, such as solved,solved-at,test-mean,seconds.")
	flags.StringToStringVar(&f.baseline, "baseline", nil,
		"Compare with the setting that has this `KEY=VALUE`; by default, the task's own method.")
	flags.StringVar(&f.csv, "csv", "", "Write a row for each setting to a CSV `FILE`.")
	flags.StringVar(&f.runsCSV, "runs-csv", "", "Write a row for each run to a CSV `FILE`.")
	flags.StringVar(&f.svg, "svg", "", "Draw the share solved and the test scores in an SVG `FILE`.")
	cmd.Flag("baseline").DefValue = ""
	return cmd
}

func (f *reportFlags) report(cmd *cobra.Command, paths []string) error {
	switch {
	case len(paths) == 0:
		return input.Errorf("report needs one or more files, as written by engram study")
	case f.json && (f.markdown || f.grid || f.columns != nil):
		return input.KeyErrorf("json", "has every figure, and cannot be given with --markdown, --grid or --columns")
	case f.grid && f.columns != nil:
		return input.KeyErrorf("grid", "cannot be given with --columns")
	}
	settings, runs, charts := output{f.csv, settingsCSV}, output{f.runsCSV, runsCSV}, output{f.svg, svgFile}
	if err := checkOutputs([]output{settings, runs, charts}, paths); err != nil {
		return err
	}
	report, err := f.pool(cmd.Context(), paths)
	if err != nil {
		return err
	}
	var text strings.Builder
	if err := f.print(&text, cmd.ErrOrStderr(), report); err != nil {
		return err
	}
	err = errors.Join(settings.write(report.WriteCSV), runs.write(report.WriteRunsCSV), charts.write(report.WriteSVG))
	_, printErr := io.WriteString(cmd.OutOrStdout(), text.String())
	return errors.Join(err, printErr)
}

// checkOutputs checks each output, and that no two of them are one file.
func checkOutputs(outputs []output, inputs []string) error {
	for i, out := range outputs {
		if out.path == "" || isStream(out.path) {
			continue
		}
		if slices.ContainsFunc(outputs[:i], func(other output) bool { return samePlace(out.path, other.path) }) {
			return input.Errorf("%s: two outputs cannot share one file", out.path)
		}
		if err := out.check(inputs...); err != nil {
			return err
		}
	}
	return nil
}

// pool reads the files, and reports on all their runs together.
func (f *reportFlags) pool(ctx context.Context, paths []string) (study.Report, error) {
	var pool study.Study
	var notes []string
	for _, path := range paths {
		damage, err := readStudy(ctx, path, &pool)
		if err != nil {
			return study.Report{}, err
		}
		if note := damage.Note(); note != "" {
			notes = append(notes, path+": "+note)
		}
	}
	report := pool.Report(f.baseline)
	report.Notes = append(report.Notes, notes...)
	if report.Runs == 0 {
		return report, input.Errorf("%s: there are no runs to report", strings.Join(paths, ", "))
	}
	hasBaseline := func(race study.Race) bool { return race.Rows[0].Matches(f.baseline) }
	if !slices.ContainsFunc(report.Races, hasBaseline) {
		return report, input.KeyErrorf("baseline", "no setting of the study has those values")
	}
	return report, nil
}

// print writes the report in the form that the flags ask for, and then its notes.
func (f *reportFlags) print(w, stderr io.Writer, report study.Report) error {
	if f.json {
		return writeJSON(w, report)
	}
	table, err := report.Table(f.columns...)
	if err != nil {
		return err
	}
	if f.grid {
		table = report.Grid()
	}
	switch {
	case f.markdown:
		fmt.Fprint(w, report.Markdown(table))
		w = stderr // The table is pasted into a page, and the notes are for whoever pastes it.
	case f.grid:
		printTable(w, table)
		fmt.Fprintln(w, "A cell has the runs solved, and the medians of the evaluations to solve and of the test.")
	default:
		for _, race := range report.Races {
			alone := study.Report{Races: []study.Race{race}}
			table, _ := alone.Table(f.columns...) // The names were accepted above.
			fmt.Fprintln(w, race.Title)
			printTable(w, table)
		}
		fmt.Fprintln(w, strings.ReplaceAll(study.Legend, ". ", ".\n"))
	}
	for _, note := range report.Notes {
		fmt.Fprintln(w, note)
	}
	return nil
}

func printTable(w io.Writer, table study.Table) {
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, cells := range table {
		fmt.Fprintln(aligned, "  "+strings.Join(cells, "\t"))
	}
	fmt.Fprintln(aligned)
	aligned.Flush()
}
