package study

import (
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/input"
)

// maxSettings limits the rows of a report.
const maxSettings = 10_000

// Study pools results, and counts each once. The zero Study is empty.
type Study struct {
	settings map[string]*setting // by settingID
	// started has the tag of every setting that a plan names, and says whether
	// that setting has a run.
	started map[string]bool

	runs       int
	duplicates int
	conflicts  int // duplicates with another digest
	unsearched int // models that no search made
}

// setting is the runs of one release that differ only in their seeds.
type setting struct {
	id      string
	version string
	spec    engine.Spec
	runs    map[uint64]Run         // by seed
	planned map[string][]seedRange // the seeds of each plan that its runs record, by their text
}

// FinishedSeeds returns the seeds with which this release has run a setting to its end.
func (s *Study) FinishedSeeds(spec engine.Spec) map[uint64]bool {
	setting := s.settings[settingID(engine.Version, spec)]
	if setting == nil {
		return nil
	}
	finished := map[uint64]bool{}
	for seed, run := range setting.runs {
		if !run.interrupted() {
			finished[seed] = true
		}
	}
	return finished
}

// Add pools a result, with the scores that it claims. Of two runs of one spec
// and release the first counts, unless it was interrupted and the second got further.
func (s *Study) Add(result engine.Result) error {
	if result.Stop == "" {
		s.unsearched++
		return nil
	}
	if err := checkClaims(result); err != nil {
		return err
	}
	setting, err := s.settingOf(result)
	if err != nil {
		return err
	}
	if err := s.addRun(setting, newRun(result)); err != nil {
		return err
	}
	s.settings[setting.id] = setting
	return s.addPlan(setting, result)
}

func errTooLarge() error {
	return input.Errorf("a study is limited to %s runs of %s settings",
		display.Count(MaxRuns), display.Count(maxSettings))
}

// settingOf returns the setting that a result belongs to, or a new one that is
// not yet part of the study.
func (s *Study) settingOf(result engine.Result) (*setting, error) {
	if s.settings == nil {
		s.settings = map[string]*setting{}
		s.started = map[string]bool{}
	}
	id := settingID(result.Version, result.Spec)
	if known := s.settings[id]; known != nil {
		return known, nil
	}
	if len(s.settings) >= maxSettings {
		return nil, errTooLarge()
	}
	return &setting{
		id: id, version: result.Version, spec: result.Spec,
		runs: map[uint64]Run{}, planned: map[string][]seedRange{},
	}, nil
}

func (s *Study) addRun(setting *setting, run Run) error {
	earlier, isDuplicate := setting.runs[run.Seed]
	if !isDuplicate {
		if s.runs >= MaxRuns {
			return errTooLarge()
		}
		setting.runs[run.Seed] = run
		s.runs++
		return nil
	}
	s.duplicates++
	gotFurther := !run.interrupted() || run.Evaluations > earlier.Evaluations
	switch {
	case earlier.interrupted() && gotFurther:
		setting.runs[run.Seed] = run
	case !run.interrupted() && run.Digest != earlier.Digest:
		s.conflicts++
	}
	return nil
}

// addPlan notes the seeds and settings that a result's study set out to run.
func (s *Study) addPlan(setting *setting, result engine.Result) error {
	s.started[settingTag(setting.id)] = true
	if result.PlannedSettings != "" {
		// A result names its own setting first. A later release may not arrive
		// at the same tag, since it fills in the defaults of any new keys.
		isOwn := true
		for tag := range strings.SplitSeq(strings.ToLower(result.PlannedSettings), ",") {
			s.started[tag] = s.started[tag] || isOwn
			isOwn = false
			if len(s.started) > 2*maxSettings {
				return errTooLarge()
			}
		}
	}
	if result.PlannedSeeds == "" || setting.planned[result.PlannedSeeds] != nil {
		return nil
	}
	ranges, err := parseRanges(result.PlannedSeeds)
	if err != nil {
		return input.KeyErrorf("plannedSeeds", "%s is not a study's list of seeds", input.Quote(result.PlannedSeeds))
	}
	setting.planned[result.PlannedSeeds] = ranges
	return nil
}
