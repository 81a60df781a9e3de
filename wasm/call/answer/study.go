package answer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"engram/engine"
	"engram/engine/study"
	"engram/wasm/call"
)

// readStudy reads the text of a study's file, and checks that its runs can be reported on together.
func readStudy(_ *Desk, text string) (file call.StudyFile, err error) {
	var checked study.Study
	damage, err := study.Read(strings.NewReader(text), func(result engine.Result) error {
		if len(file.Entries) == call.MostRuns {
			return fmt.Errorf("the page opens at most %d runs; engram report takes more", call.MostRuns)
		}
		entry, err := entryOf(result)
		file.Entries = append(file.Entries, entry)
		return errors.Join(err, checked.Add(result))
	})
	if err == nil && checked.Report().Runs == 0 {
		err = errors.New("there are no runs in it")
	}
	file.Damage = damage.Note()
	return file, err
}

// entryOf returns a run as the page keeps it. An entry has only what may be shared, so a
// run on private data is also kept whole if it has its model.
func entryOf(result engine.Result) (call.Entry, error) {
	entry, err := call.NewEntry(result)
	if err != nil || !result.Spec.Private() || result.Model == nil {
		return entry, err
	}
	whole, err := json.Marshal(result)
	entry.Whole = string(whole)
	return entry, err
}

// reportOn works out the statistics of a pool of runs.
func reportOn(pool call.Pool) (study.Report, error) {
	var runs study.Study
	for _, scores := range pool.Scores {
		var result engine.Result
		if err := json.Unmarshal(scores, &result); err != nil {
			return study.Report{}, err
		}
		if err := runs.Add(result); err != nil {
			return study.Report{}, err
		}
	}
	return runs.Report(pool.First...), nil
}

// standings reports on a pool, with a table for each race: the runs that can be compared with each other.
func standings(_ *Desk, pool call.Pool) (call.Standings, error) {
	report, err := reportOn(pool)
	if err != nil {
		return call.Standings{}, err
	}
	all := call.Standings{Notes: report.Notes}
	for _, race := range report.Races {
		table, err := study.Report{Races: []study.Race{race}}.Table()
		if err != nil {
			return call.Standings{}, err
		}
		board := call.Board{Race: race, Table: table}
		for _, row := range race.Rows {
			board.Ours = append(board.Ours, row.Sentence())
		}
		all.Boards = append(all.Boards, board)
	}
	return all, nil
}

// exportReport writes the report on a pool as the text of a file.
func exportReport(_ *Desk, export call.ReportFile) (string, error) {
	report, err := reportOn(export.Pool)
	if err != nil {
		return "", err
	}
	writers := map[call.Form]func(io.Writer) error{
		call.SettingsCSV: report.WriteCSV, call.RunsCSV: report.WriteRunsCSV, call.ChartsSVG: report.WriteSVG,
	}
	var text strings.Builder
	err = writers[export.Form](&text)
	return text.String(), err
}
