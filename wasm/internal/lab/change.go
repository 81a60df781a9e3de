package lab

import (
	"maps"

	"engram/engine"
	"engram/engine/task"
	"engram/wasm/internal/settings"
)

// Set takes what the visitor typed or chose for a key. A key of the task also changes
// the world under the model on show. A search under way keeps the spec that it began with.
func (l *Lab) Set(key, text string) { l.SetAll(map[string]string{key: text}) }

// SetAll is [Lab.Set] for several keys at once.
func (l *Lab) SetAll(changes map[string]string) {
	otherRecipe := l.adopt(l.settings.With(changes))
	l.events.Changed(otherRecipe)
}

// Revisit goes back to settings that the visitor had before. The model stays.
func (l *Lab) Revisit(spec engine.Spec) {
	keys := settings.ShortKeys(spec)
	maps.Copy(keys, l.missingWorld(spec, true))
	l.adopt(l.settings.Replace(keys))
	l.lookForData()
}

// adopt takes new settings, and reports whether they have another method or preset.
func (l *Lab) adopt(next settings.Settings) (otherRecipe bool) {
	before := l.Spec()
	l.settings = next
	if maps.Equal(before.Keys(), l.Spec().Keys()) {
		return false
	}
	l.claimed = ""
	l.autorun = false
	if before.Get(settings.DataHash) != l.Spec().Get(settings.DataHash) {
		l.data = ""
	}
	otherRecipe = before.Get("method") != l.Spec().Get("method") || before.Get("preset") != l.Spec().Get("preset")
	showsExample := l.model == nil || l.model.Origin == Example
	if otherRecipe && showsExample && l.opened == nil {
		scene := l.scene
		l.showOpened()
		if IsOwn(scene) {
			scene.Hand = nil
			l.Stage(scene)
		}
	}
	l.derive()
	return otherRecipe
}

// descentKeys returns the keys of a search that starts from the model on show, or nil if
// no search can. Only the quick preset of senn takes an ancestor, and on a task with
// episodes it tunes a fixed set of genes instead.
func (l *Lab) descentKeys() map[string]string {
	shown := l.shown
	if shown == nil || shown.Spec.Get("method") != "senn" || shown.Spec.Task().Offers(task.Episodes) {
		return nil
	}
	keys := map[string]string{"preset": "quick", settings.Ancestor: string(shown.Model)}
	for _, key := range settings.ShapeKeys {
		keys[key] = shown.Spec.Get(key)
	}
	return keys
}

// CanDescend reports whether a search can start from the model on show, within the locks.
func (l *Lab) CanDescend() bool {
	keys := l.descentKeys()
	for key, value := range keys {
		if l.Locked(key) && l.Spec().Get(key) != value {
			return false
		}
	}
	return keys != nil
}

// EvolveFromShown starts a search from the model on show and its mutants.
func (l *Lab) EvolveFromShown() {
	if l.CanDescend() {
		l.SetAll(l.descentKeys())
		l.Evolve()
	}
}

// HasAncestor reports whether the next search would start from a model.
func (l *Lab) HasAncestor() bool { return l.settings.Value(settings.Ancestor) != "" }

// DropAncestor makes the next search start from random genomes.
func (l *Lab) DropAncestor() {
	if l.HasAncestor() {
		l.Set(settings.Ancestor, "")
	}
}
