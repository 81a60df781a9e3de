package race

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/study"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
)

// pool is the files that count beside a race's own runs, and the standings of them all.
type pool struct {
	Files     []File
	Standings call.Standings

	filed     map[string]bool // the IDs of the files' finished runs
	chosen    string          // the title of the board on show, or "" for the plan's
	reporting bool
	stale     bool     // the runs changed after the report was asked for
	opened    []func() // what waits for a new file to be in the standings
}

// File is a study that the visitor opened.
type File struct {
	Name string
	call.StudyFile
}

// AddFile pools the runs of a study's file with the rest. Unless runs were made
// here, the plan becomes the files', so that their race can be extended and shared.
func (r *Race) AddFile(name, text string, then func()) {
	call.ReadStudy.Ask(r.workers, text, func(file call.StudyFile, err error) {
		if err == nil && len(r.entries())+len(file.Entries) > call.MostRuns {
			err = fmt.Errorf("the page pools at most %s runs; engram report takes more", display.Count(call.MostRuns))
		}
		if err != nil {
			r.fail(lab.InFile(name, err))
			return
		}
		if r.filed == nil {
			r.filed = map[string]bool{}
		}
		for _, entry := range file.Entries {
			r.filed[entry.ID] = r.filed[entry.ID] || entry.Finished
		}
		r.Files = append(r.Files, File{name, file})
		r.opened = append(r.opened, then)
		if !r.Busy() {
			r.halt()
		}
		r.report()
	})
}

// entries lists the plan's runs that were made here, and then those of the files.
func (r *Race) entries() (list []call.Entry) {
	for _, t := range r.trials {
		if entry, found := r.raced[t.id]; found {
			list = append(list, entry)
		}
	}
	for _, file := range r.Files {
		list = append(list, file.Entries...)
	}
	return list
}

// entriesToSave is entries with the plan recorded in each run that was made here, so
// that a file saved before the race is over says that it is unfinished.
func (r *Race) entriesToSave() []call.Entry {
	seeds := make([]uint64, r.Plan.Seeds)
	for i := range seeds {
		seeds[i] = r.Plan.First + uint64(i)
	}
	plan := study.NewPlan(r.Plan.Rows, seeds)
	var list []call.Entry
	for _, t := range r.trials {
		if entry, found := r.raced[t.id]; found {
			entry.Line = plan.Stamp(entry.Line, t.spec)
			entry.Scores = []byte(plan.Stamp(string(entry.Scores), t.spec))
			list = append(list, entry)
		}
	}
	for _, file := range r.Files {
		list = append(list, file.Entries...)
	}
	return list
}

func (r *Race) query(entries []call.Entry) (pool call.Pool) {
	for _, entry := range entries {
		pool.Scores = append(pool.Scores, entry.Scores)
	}
	for _, row := range r.Plan.Rows {
		pool.First = append(pool.First, row.Keys())
	}
	return pool
}

// report has a worker bring the standings up to date.
func (r *Race) report() {
	if r.stale = r.reporting; r.stale {
		return
	}
	query := r.query(r.entries())
	if len(query.Scores) == 0 {
		r.Standings = call.Standings{}
		return
	}
	r.reporting = true
	call.Report.Ask(r.workers, query, func(standings call.Standings, err error) {
		if r.reporting = false; err != nil {
			r.fail(err)
		} else {
			r.Standings = standings
		}
		if r.stale {
			r.report()
		} else if waiting := r.opened; waiting != nil {
			r.opened = nil
			r.follow()
			for _, then := range waiting {
				then()
			}
		}
		r.settle()
	})
}

// follow takes the board on show as the plan, if the page could race it. Its
// seeds span those of the files, so that to race is to fill their gaps.
func (r *Race) follow() {
	board := r.Board()
	if board == nil || r.Busy() || slices.ContainsFunc(r.trials, func(t trial) bool { return r.raced[t.id].Finished }) {
		return
	}
	found, last := Plan{First: math.MaxUint64}, uint64(0)
	for _, row := range board.Race.Rows {
		found.Rows = append(found.Rows, row.Spec)
		found.First, last = min(found.First, row.Runs[0].Seed), max(last, row.Runs[row.Count-1].Seed)
	}
	found.Seeds = 1 + int(min(last-found.First, MostSeeds-1))
	if plan, err := Parse(found.AllKeys()); err == nil {
		r.Open(plan)
	}
}

// Board returns the standings on show, or nil before any run has ended.
func (r *Race) Board() *call.Board {
	boards := r.Standings.Boards
	if len(boards) == 0 {
		return nil
	}
	return &boards[max(0, slices.IndexFunc(boards, func(b call.Board) bool {
		return b.Race.Title == r.chosen || r.chosen == "" && b.Race.Rows[0].Matches(r.Plan.Rows[0].Keys())
	}))]
}

// Choose shows the board with a title, where files hold several races.
func (r *Race) Choose(title string) {
	r.chosen = title
	r.follow()
	r.chosen = title // a new plan clears it
}

// Notes tells what a reader must know to trust the standings.
func (r *Race) Notes() (notes []string) {
	if finished := r.Finished(); finished > 0 && finished < len(r.trials) {
		notes = append(notes, "The race is not over. Slow runs end last, so these figures may be too good.")
	}
	for _, file := range r.Files {
		notes = append(notes, strings.TrimSpace(fmt.Sprintf("Runs from %s, with their scores as written: %s. %s", file.Name, display.Count(len(file.Entries)), file.Damage)))
	}
	return append(notes, r.Standings.Notes...)
}

// Claim is what a paper says of a setting, beside what was measured here.
type Claim struct{ Label, Published, Ours, Caveat string }

// Claims lists the rows that have a published figure or a caveat.
func (r *Race) Claims() (claims []Claim) {
	add := func(spec engine.Spec, label, ours string) {
		if notes := spec.Notes(); notes.Published != "" || notes.Caveat != "" {
			claims = append(claims, Claim{label, notes.Published, ours, notes.Caveat})
		}
	}
	if board := r.Board(); board != nil {
		for i, row := range board.Race.Rows {
			add(row.Spec, row.Label, board.Ours[i])
		}
		return claims
	}
	_, rows := r.Plan.spell(false)
	for i, own := range rows {
		method := own["method"]
		delete(own, "method")
		add(r.Plan.Rows[i], method+" "+newFields(own).More, "Not run yet.")
	}
	return claims
}

// Find returns the saved result of a run of the board on show, and whether it was made here.
func (r *Race) Find(row int, seed uint64) (line string, here bool) {
	board := r.Board()
	if board == nil || row < 0 || row >= len(board.Race.Rows) {
		return "", false
	}
	runs := board.Race.Rows[row].Runs
	at := slices.IndexFunc(runs, func(run study.Run) bool { return run.Seed == seed })
	spec, _ := study.Seeded(board.Race.Rows[row].Spec, seed) // any seed is sound
	id := study.RunID(board.Race.Version, spec)
	for _, entry := range r.entries() {
		if at >= 0 && entry.ID == id && entry.Digest == runs[at].Digest {
			return cmp.Or(entry.Whole, entry.Line), r.raced[id].Line == entry.Line
		}
	}
	return "", false
}

// Study returns the runs as a study's file, each once.
func (r *Race) Study() string {
	var text strings.Builder
	written := map[string]bool{}
	for _, entry := range r.entriesToSave() {
		if key := entry.ID + entry.Digest; !written[key] {
			written[key] = true
			text.WriteString(entry.Line)
		}
	}
	return text.String()
}

// Export has a worker write the standings as a file.
func (r *Race) Export(form call.Form, then func(text string)) {
	file := call.ReportFile{Pool: r.query(r.entriesToSave()), Form: form}
	call.ExportReport.Ask(r.workers, file, func(text string, err error) {
		if err != nil {
			r.fail(err)
			return
		}
		then(text)
	})
}
