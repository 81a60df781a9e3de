package race

// This file works out a plan from the runs of study files.

import (
	"slices"

	"engram/engine/study"
	"engram/wasm/call"
)

// followFiles takes the board on show as the plan. It does nothing if the plan has
// runs that were made here, if the page could not race that board, or if a lock forbids it.
func (r *Race) followFiles() {
	board := r.Board()
	if board == nil || r.Busy() || len(r.ownEntries()) > 0 {
		return
	}
	plan, err := Parse(r.planOf(board.Race).AllKeys())
	if err != nil {
		return
	}
	form := newForm(plan)
	if r.changePlan(plan, form.origins()) == nil {
		r.Form = form
		r.Fault = ""
	}
}

// planOf returns a plan with only such runs as the files hold or set out to run. So
// finished files make a finished plan. A plan has one range of seeds for all its
// rows, and whatever does not fit into that stays on the board without being planned.
func (r *Race) planOf(race study.Race) Plan {
	idOf := func(row study.Row) string { return settingID(study.RunID(race.Version, row.Spec)) }
	placeOf := func(row study.Row) int {
		if place := r.pool.place(idOf(row)); place >= 0 {
			return place
		}
		return len(r.pool.settings)
	}
	rows := slices.Clone(race.Rows[:min(len(race.Rows), MostRows)])
	slices.SortStableFunc(rows, func(a, b study.Row) int { return placeOf(a) - placeOf(b) })

	var plan Plan
	var common []uint64        // the seeds that every row of the plan has or awaits
	runsOf := map[uint64]int{} // how many of those rows have a run, by seed
	for i, row := range rows {
		seeds := r.seedsOf(row, idOf(row))
		if i > 0 {
			seeds = slices.DeleteFunc(seeds, func(seed uint64) bool {
				_, isCommon := slices.BinarySearch(common, seed)
				return !isCommon
			})
		}
		if len(seeds) == 0 {
			continue
		}
		common = seeds
		plan.Rows = append(plan.Rows, row.Spec)
		for _, run := range row.Runs {
			runsOf[run.Seed]++
		}
	}
	chosen := chooseRange(common, func(seed uint64) bool { return runsOf[seed] < len(plan.Rows) })
	plan.First = chosen[0]
	plan.Seeds = len(chosen)
	return plan
}

// seedsOf lists, in rising order, the seeds that a row has run or that its files set
// out to run. A study may plan a million, so it reads only as many as the page can pool.
func (r *Race) seedsOf(row study.Row, id string) []uint64 {
	var seeds []uint64
	isRead := map[string]bool{"": true}
	for _, entry := range r.fileEntries() {
		if settingID(entry.ID) != id || isRead[entry.PlannedSeeds] || len(seeds) >= call.MostRuns {
			continue
		}
		isRead[entry.PlannedSeeds] = true
		planned, _ := study.ParseSeeds(entry.PlannedSeeds) // The worker that read the file has checked them.
		seeds = append(seeds, planned[:min(len(planned), call.MostRuns)]...)
	}
	for _, run := range row.Runs {
		seeds = append(seeds, run.Seed)
	}
	slices.Sort(seeds)
	return slices.Compact(seeds)
}

// chooseRange picks up to MostSeeds consecutive seeds among some that rise. It takes the
// first range that lacks a run, so that racing fills the gap, and otherwise the longest.
func chooseRange(seeds []uint64, lacksRun func(seed uint64) bool) []uint64 {
	var longest []uint64
	for len(seeds) > 0 {
		length := 1
		for length < min(len(seeds), MostSeeds) && seeds[length] == seeds[length-1]+1 {
			length++
		}
		next := seeds[:length]
		if slices.ContainsFunc(next, lacksRun) {
			return next
		}
		if length > len(longest) {
			longest = next
		}
		seeds = seeds[length:]
	}
	return longest
}
