package lab

import (
	"cmp"
	"maps"
	"slices"

	"engram/engine"
	"engram/engine/input"
	"engram/site"
	"engram/wasm/call"
	"engram/wasm/internal/settings"
)

// Opening is what a link, a file or a lesson starts a lab with.
type Opening struct {
	Spec  engine.Spec
	Data  string // the visitor's series or sequences, if they came along
	Model *Model // nil for the task's example
	Scene engine.Scene
	Step  int
	// Claimed is the digest that the sender got by running the spec, or "".
	Claimed string
	Autorun bool   // a search starts as soon as there is data for it
	Printed bool   // the genome that the paper prints for the task takes the place of its example
	Versus  string // see [Lab.Versus]
}

// FromLink returns the opening of a link.
func FromLink(link engine.Link) (Opening, error) {
	versus, err := ParseVersus(link.Spec, link.Page[VersusKey])
	opening := Opening{Spec: link.Spec, Scene: link.Scene, Step: link.Step, Versus: versus}
	if link.Model != nil {
		opening.Model = NewModel(link.Spec, link.Model, Linked)
		opening.Model.Claimed = link.Digest
		return opening, err
	}
	opening.Claimed = link.Digest
	opening.Autorun = link.Page["autorun"] == "1"
	opening.Printed = link.Page["example"] == "paper"
	return opening, err
}

// FromResult returns the opening of a result whose scores are trusted, as far as it has
// its data. One whose model was left out as private is trained again.
func FromResult(result engine.Result, origin Origin, claimed string) Opening {
	opening := Opening{Spec: result.Spec, Data: result.PackedData()}
	if result.Model == nil {
		opening.Claimed = claimed
		opening.Autorun = true
		return opening
	}
	if result.Scene != nil {
		opening.Scene = *result.Scene
	}
	lacksData := result.Spec.Private() && result.Data == ""
	opening.Model = &Model{Result: result, Origin: origin, Scored: !lacksData, Claimed: claimed}
	return opening
}

// Open starts afresh, with some keys locked at the opening's values.
func (l *Lab) Open(opening Opening, locked []string) {
	spec := opening.Spec
	draft := l.missingWorld(spec, len(locked) == 0)
	if len(locked) > 0 { // A locked key must have its value before it is locked.
		spec = settings.New(spec, nil).With(draft).Spec()
	}
	l.start(settings.New(spec, locked).With(draft), opening)
}

// OpenWithinLocks starts afresh with what the visitor brought, unless that breaks a lock.
func (l *Lab) OpenWithinLocks(opening Opening) error {
	next, err := l.settings.Reopen(opening.Spec)
	if err != nil {
		return err
	}
	authors := l.opened
	l.start(next, opening)
	l.opened = authors // Reset still leads to the author's demo.
	return nil
}

// OpenSettings starts afresh with settings that may have faults, and the task's example.
func (l *Lab) OpenSettings(salvaged settings.Settings) { l.start(salvaged, Opening{}) }

func (l *Lab) start(next settings.Settings, opening Opening) {
	data := opening.Data
	if data == "" {
		data = l.DataFor(next.Spec())
	}
	l.abandonSearch()
	last := l.model
	l.settings = next
	l.source.setting = "" // Even an equal text starts afresh, without what has been typed over it.
	l.data = data
	l.suited = nil
	l.opened = opening.Model
	l.claimed = opening.Claimed
	l.autorun = opening.Autorun
	l.versus = opening.Versus
	l.showOpened()
	switch {
	case len(next.LockedKeys()) > 0:
		l.replaced = nil // Work from another link has no place in an assignment.
	case last != nil && last.Origin == Trained && last != opening.Model:
		l.replaced = last
	}
	if opening.Step != 0 || !IsPlain(opening.Scene) {
		l.StageAt(opening.Scene, opening.Step)
	}
	if opening.Printed {
		l.openPrinted()
	}
	l.reading.Cancel()
	l.lookForData()
}

// openPrinted makes the paper's genome the model that the lab opened with, once a worker has read it.
func (l *Lab) openPrinted() {
	l.setModel(nil)
	Revise(l, call.Printed, struct{}{}, func(genomes []site.PrintedGenome, err error) {
		printed, missing := PrintedFor(l.Spec().Get("task"), genomes)
		if missing != nil {
			l.Fail(cmp.Or(err, engine.PublicError(missing)))
			l.showOpened()
			return
		}
		l.opened = &Model{Result: printed, Origin: Printed}
		l.setModel(l.opened)
	})
}

// PrintedFor picks a task's genome from those that the paper prints.
func PrintedFor(task string, genomes []site.PrintedGenome) (engine.Result, error) {
	at := slices.IndexFunc(genomes, func(g site.PrintedGenome) bool { return g.Result.Spec.Get("task") == task })
	if at < 0 {
		return engine.Result{}, input.KeyErrorf("example", "the paper prints no genome for task %s", task)
	}
	return genomes[at].Result, nil
}

// missingWorld returns the keys of a world for a spec that brings none, as a link to the
// maze editor does. They are the visitor's own draft if that may be used, or else the example's.
func (l *Lab) missingWorld(spec engine.Spec, mayUseDraft bool) map[string]string {
	if !spec.NeedsData() || spec.Private() {
		return nil
	}
	example, found := site.Example(spec)
	if !found {
		return nil
	}
	world := settings.WorldKeys(example.Spec)
	if mayUseDraft && l.Spec().Get("task") == spec.Get("task") {
		for key := range world {
			world[key] = l.settings.Value(key)
		}
	}
	given := settings.ShortKeys(spec)
	maps.DeleteFunc(world, func(key, _ string) bool { return given[key] != "" })
	return world
}

// Reset ends any search, and goes back to the model that the lab opened with. The settings stay.
func (l *Lab) Reset() {
	l.abandonSearch()
	l.autorun = false
	l.onceRead = nil
	l.Requests.ForgetErrors()
	l.showOpened()
}

func (l *Lab) showOpened() {
	l.Player = Player{Speed: 1, ReducedMotion: l.ReducedMotion}
	model := l.opened
	if model == nil {
		model = example(l.Spec())
	}
	l.setModel(model)
	l.restart()
	l.touring = true
	l.everyCase = l.versus != ""
}

// example returns the trained example of a spec's task and method, or nil.
func example(spec engine.Spec) *Model {
	result, found := site.Example(spec)
	if !found || result.Spec.Get("method") != spec.Get("method") {
		return nil
	}
	return &Model{Result: result, Origin: Example, Scored: true}
}

// TakeAutorun reports whether a link's search is due to start. It does so once.
func (l *Lab) TakeAutorun() bool {
	due := l.autorun && !l.NeedsData()
	if due {
		l.autorun = false
	}
	return due
}
