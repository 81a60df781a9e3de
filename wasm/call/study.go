package call

import (
	"encoding/json"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/study"
)

// The calls about many runs.
var (
	// ReadStudy reads the text of a study's file, or of one saved result.
	ReadStudy = Call[string, StudyFile]{"read-study"}
	// Report works out the statistics of each race among some runs.
	Report = Call[Pool, Standings]{"report"}
	// ExportReport writes them as a file.
	ExportReport = Call[ReportFile, string]{"export-report"}
)

// MostRuns limits the runs that the page opens. Each is a dot, and an entry of a menu.
const MostRuns = 5000

// Entry is a run as the page keeps it: as text, which it need not parse.
type Entry struct {
	ID       string // see [study.RunID]
	Digest   string
	Finished bool            // a search made it, and was not interrupted
	Private  bool            // it comes of the visitor's own data, so the page must not store it
	Line     string          // its line of a study
	Scores   json.RawMessage // that line without the model and the history

	// PlannedSeeds and PlannedSettings tell what the run's study set out to run, as in [engine.Result].
	PlannedSeeds    string `json:",omitempty"`
	PlannedSettings string `json:",omitempty"`

	// Whole is the result as its file had it, if that was more than may go into
	// Line. It is for playing the run, and never leaves the page.
	Whole string `json:",omitempty"`
}

// NewEntry returns the entry of a result.
func NewEntry(result engine.Result) (Entry, error) {
	line, err := study.Line(result)
	if err != nil {
		return Entry{}, err
	}
	id := study.RunID(result.Version, result.Spec)
	// An ID spells out every key, and a key may hold a model with the symbols of private data.
	publicID := study.RunID(result.Version, result.Public(engine.InStudy).Spec)

	result.Model = nil
	result.History = nil
	scores, err := study.Line(result)
	return Entry{
		ID:              id,
		Digest:          result.Digest,
		Finished:        result.Stop != "" && result.Stop != method.StopInterrupted,
		Private:         result.Spec.Private() || id != publicID,
		Line:            string(line),
		Scores:          scores,
		PlannedSeeds:    result.PlannedSeeds,
		PlannedSettings: result.PlannedSettings,
	}, err
}

// StudyFile is what a file holds.
type StudyFile struct {
	Entries []Entry
	Damage  string // a note on results that break off, or ""
}

// Pool is the runs to report on.
type Pool struct {
	Scores []json.RawMessage   // see [Entry]
	First  []map[string]string // the settings that lead their race, in order
}

// Standings are a report, ready to show.
type Standings struct {
	Boards []Board
	Notes  []string
}

// Board is the standings of one race.
type Board struct {
	Race  study.Race
	Table study.Table
	Ours  []string // each row's outcome, in the terms of its paper
}

// ReportFile asks for a report as a file.
type ReportFile struct {
	Pool Pool
	Form Form
}

// Form is a kind of file, named by its ending.
type Form string

// The forms of a report.
const (
	SettingsCSV Form = ".csv"
	RunsCSV     Form = "-runs.csv"
	ChartsSVG   Form = ".svg"
)
