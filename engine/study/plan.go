package study

import (
	"slices"
	"strings"

	"engram/engine"
)

// Plan is what a study sets out to run. Each line of the study records it, so
// that a report on any part of the study can tell what is missing.
type Plan struct {
	seeds    string
	settings []string // their tags
}

// NewPlan returns the plan to run each setting with each seed.
func NewPlan(settings []engine.Spec, seeds []uint64) Plan {
	plan := Plan{seeds: FormatSeeds(seeds)}
	for _, setting := range settings {
		plan.settings = append(plan.settings, settingTag(settingID(engine.Version, setting)))
	}
	return plan
}

// settingTag is the short name that a plan has for a setting.
func settingTag(id string) string { return shortHash(id, 10) }

// Stamp adds the plan to the [Line] of a run of one of its settings, as the fields
// PlannedSeeds and PlannedSettings of [engine.Result]. It works on the text
// because the page keeps its runs as text, and its plan can change after they end.
func (p Plan) Stamp(line string, setting engine.Spec) string {
	own := settingTag(settingID(engine.Version, setting))
	others := slices.DeleteFunc(slices.Clone(p.settings), func(tag string) bool { return tag == own })
	tags := strings.Join(slices.Insert(others, 0, own), ",")
	fields := `"plannedSeeds":"` + p.seeds + `","plannedSettings":"` + tags + `"`
	return strings.TrimSuffix(strings.TrimSpace(line), "}") + "," + fields + "}\n"
}
