package race

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/study"
	"engram/wasm/call"
)

// mostDraftBytes limits a draft. Browsers give a site about 5 MB for all that it stores.
const mostDraftBytes = 1_500_000

// ancestorKey is the one key that holds a model, which can give private data away.
const ancestorKey = "ancestor"

// savedRace is the content of a draft.
type savedRace struct {
	Plan     map[string]string // as a link's keys
	Origins  []int
	Locked   []string
	Authored map[string]string // the plan that has the locked values
	Form     Form
	Runs     []call.Entry // those that were made here
	Files    []File
}

// Draft returns the visitor's work, for [Race.Restore] to bring back after a reload:
// the plan, the locks, the form as typed, and as many runs and files as fit into
// 1.5 MB. It holds no run on private data, and no file that has such a run.
func (r *Race) Draft() json.RawMessage {
	saved := savedRace{Plan: publicKeys(r.Plan), Origins: r.origins, Locked: r.locks.keys, Form: publicForm(r.Form)}
	if r.HasLocks() {
		saved.Authored = publicKeys(r.locks.authored)
	}
	room := mostDraftBytes - len(toJSON(saved))
	take := func(item any) bool {
		size := len(toJSON(item)) + len(",")
		if size > room {
			return false
		}
		room -= size
		return true
	}
	takeRuns := func(entries []call.Entry) {
		for _, entry := range slices.DeleteFunc(entries, isPrivate) {
			if !take(entry) {
				return
			}
			saved.Runs = append(saved.Runs, entry)
		}
	}

	takeRuns(r.ownEntries())
	for _, file := range r.Files {
		// A file is kept whole or not at all, since a part would pass for all that it held.
		if !slices.ContainsFunc(file.Entries, isPrivate) && take(file) {
			saved.Files = append(saved.Files, file)
		}
	}
	takeRuns(r.entriesOfEarlierPlans())
	return toJSON(saved)
}

func (r *Race) entriesOfEarlierPlans() []call.Entry {
	planned := r.plannedIDs()
	var entries []call.Entry
	for _, id := range slices.Sorted(maps.Keys(r.ownRuns)) {
		if !planned[id] {
			entries = append(entries, r.ownRuns[id])
		}
	}
	return entries
}

func toJSON(value any) json.RawMessage {
	text, _ := json.Marshal(value) // A draft has only text, whole numbers and JSON that was checked before.
	return text
}

func isPrivate(entry call.Entry) bool { return entry.Private || entry.Whole != "" }

// publicKeys returns a plan's keys as a link would have them.
func publicKeys(plan Plan) map[string]string {
	plan.Rows = slices.Clone(plan.Rows)
	for i, row := range plan.Rows {
		plan.Rows[i] = engine.Link{Spec: row}.Public().Spec
	}
	return plan.AllKeys()
}

// publicForm returns a form in which each ancestor is as a link would have it.
// One that does not suit its row is left out, and typed keys end where one begins.
func publicForm(form Form) Form {
	strip := func(fields *Fields, method string) {
		fields.More, _, _ = strings.Cut(fields.More, ancestorKey+"=")
		ancestor := fields.Keys[ancestorKey]
		if ancestor == "" {
			return
		}
		delete(fields.Keys, ancestorKey)
		keys := map[string]string{"task": form.Shared.Keys["task"], "method": method, ancestorKey: ancestor}
		if spec, err := engine.ParseKeys(keys); err == nil {
			fields.Keys[ancestorKey] = engine.Link{Spec: spec}.Public().Spec.Get(ancestorKey)
		}
	}
	form = form.clone()
	strip(&form.Shared, form.Rows[0].Keys["method"])
	for i := range form.Rows {
		strip(&form.Rows[i], form.Rows[i].Keys["method"])
	}
	return form
}

// Restore brings back the work in a [Race.Draft], and ignores a draft that is damaged.
// Locks that the race has already still hold: if the draft's plan breaks them, only its
// runs and files come back. Call it after [Race.Open].
func (r *Race) Restore(draft json.RawMessage) {
	var saved savedRace
	if json.Unmarshal(draft, &saved) != nil {
		return
	}
	plan, savedLocks, ok := saved.check()
	if !ok {
		return
	}

	// The address follows the visitor's edits, so a reload may have opened their plan
	// as if it were the author's. The draft knows better.
	isSameVisit := slices.Equal(r.locks.keys, savedLocks.keys) && plan.equal(r.Plan)
	if !r.HasLocks() || isSameVisit {
		r.locks = savedLocks
	}
	if r.changePlan(plan, saved.Origins) == nil {
		r.restoreForm(saved.Form)
	}

	r.forgetFiles()
	for _, entry := range saved.Runs {
		r.ownRuns[entry.ID] = entry
	}
	for _, file := range saved.Files {
		r.addToPool(file)
	}
	r.halt()
}

// restoreForm shows a saved form, or the plan's own form if the locks rule that one out.
func (r *Race) restoreForm(saved Form) {
	r.Form = newForm(r.Plan)
	for i, origin := range r.origins {
		r.Form.Rows[i].Origin = origin
	}
	r.Fault = ""
	r.Edit(func(form *Form) { *form = saved })
}

// check reads the draft's plan and locks, and reports whether all its parts are valid.
func (s savedRace) check() (plan Plan, held locks, ok bool) {
	plan, err := Parse(s.Plan)
	if err != nil || len(s.Origins) != len(plan.Rows) || !isUsable(s.Form) || !areReadable(s.Runs) {
		return Plan{}, locks{}, false
	}
	for _, file := range s.Files {
		if !areReadable(file.Entries) {
			return Plan{}, locks{}, false
		}
	}
	if len(s.Locked) == 0 {
		return plan, locks{}, true
	}
	authored, err := Parse(s.Authored)
	if err != nil {
		return Plan{}, locks{}, false
	}
	held = newLocks(authored, s.Locked)
	return plan, held, held.check(plan, s.Origins) == nil
}

// isUsable reports whether a form can be shown and edited. It may still be faulty.
func isUsable(form Form) bool {
	_, hasTask := form.task()
	lacksKeys := slices.ContainsFunc(form.Rows, func(row Fields) bool { return row.Keys == nil })
	return hasTask && !lacksKeys && len(form.Rows) >= 1 && len(form.Rows) <= MostRows
}

// areReadable reports whether each entry holds the run that it names.
func areReadable(entries []call.Entry) bool {
	for _, entry := range entries {
		var result engine.Result
		if json.Unmarshal(entry.Scores, &result) != nil || !json.Valid([]byte(entry.Line)) {
			return false
		}
		if entry.ID != study.RunID(result.Version, result.Spec) || entry.Digest != result.Digest {
			return false
		}
	}
	return true
}
