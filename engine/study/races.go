package study

import (
	"cmp"
	"slices"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
)

// definesRace reports whether a key changes what a score means, so that settings
// that differ in it are never compared. The user's data does, and so does every
// key of a task that bears on its test.
func definesRace(p param.Param) bool {
	return p.Key == "data-hash" || p.World && !p.TrainingOnly
}

// placing holds what decides the place of a setting in a report.
type placing struct {
	setting *setting
	task    int    // the task's place in the catalogue
	race    string // the release, and the values of the keys that define the race
	wanted  int    // its place among the settings that the caller wants first
	method  int    // 0 for the task's own method, and then in the catalogue's order
	changes int    // how many of its keys are not at their defaults
	changed string // those keys and their values
}

func place(s *setting, first []map[string]string) placing {
	spec := s.spec
	info := spec.Task()
	p := placing{setting: s, race: s.version}
	p.task = slices.IndexFunc(spec.Catalogue().Tasks(), func(t task.Info) bool { return t.Name == info.Name })
	for _, key := range spec.Params() {
		if definesRace(key) {
			p.race += "\x00" + spec.Get(key.Key)
		}
	}
	p.wanted = slices.IndexFunc(first, func(keys map[string]string) bool { return matches(spec, keys) })
	if p.wanted < 0 {
		p.wanted = len(first)
	}
	if name := spec.Get("method"); name != info.Method {
		isMethod := func(m method.Info) bool { return m.Name == name }
		p.method = 1 + slices.IndexFunc(spec.Catalogue().Methods(info), isMethod)
	}
	for _, key := range changedKeys(spec) {
		p.changes++
		p.changed += spell(spec, key)
	}
	return p
}

func comparePlacings(a, b placing) int {
	return cmp.Or(
		cmp.Compare(a.task, b.task),
		cmp.Compare(a.race, b.race),
		cmp.Compare(a.wanted, b.wanted),
		cmp.Compare(a.method, b.method),
		cmp.Compare(a.changes, b.changes),
		cmp.Compare(len(a.changed), len(b.changed)), // This puts k=9 before k=10.
		cmp.Compare(a.changed, b.changed),
		cmp.Compare(a.setting.id, b.setting.id),
	)
}

// races sorts the settings, and groups those that can be compared.
func (s *Study) races(first []map[string]string) [][]*setting {
	var placings []placing
	for _, setting := range s.settings {
		placings = append(placings, place(setting, first))
	}
	slices.SortFunc(placings, comparePlacings)

	var races [][]*setting
	for i, p := range placings {
		if i == 0 || p.task != placings[i-1].task || p.race != placings[i-1].race {
			races = append(races, nil)
		}
		last := len(races) - 1
		races[last] = append(races[last], p.setting)
	}
	return races
}

// Matches reports whether the row's setting has all these values, whatever the seed.
func (r Row) Matches(keys map[string]string) bool { return matches(r.Spec, keys) }

func matches(spec engine.Spec, keys map[string]string) bool {
	for key, value := range keys {
		if key != "seed" && spec.Get(key) != value {
			return false
		}
	}
	return true
}
