package race

import (
	"strings"

	"engram/engine/study"
	"engram/wasm/call"
)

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

// entriesToSave lists the runs with the plan recorded in each one that was made here,
// so that a file saved before the race is over says that it is unfinished.
func (r *Race) entriesToSave() []call.Entry {
	seeds := make([]uint64, r.Plan.Seeds)
	for i := range seeds {
		seeds[i] = r.Plan.First + uint64(i)
	}
	plan := study.NewPlan(r.Plan.Rows, seeds)
	var entries []call.Entry
	for _, t := range r.trials {
		if entry, found := r.ownRuns[t.id]; found {
			entry.Line = plan.Stamp(entry.Line, t.spec)
			entry.Scores = []byte(plan.Stamp(string(entry.Scores), t.spec))
			entries = append(entries, entry)
		}
	}
	return append(entries, r.fileEntries()...)
}
