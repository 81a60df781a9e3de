package lab

import (
	"maps"

	"engram/engine/tasks/cart"
)

// AncestorKey holds the genome that a search starts from.
const AncestorKey = "ancestor"

// DescentKeys returns the keys of a search that starts from the model on show:
// the model, its shape, and the only recipe that takes one. It is nil if no search
// can, as on the cart, where that recipe tunes a fixed set of genes.
func (l *Lab) DescentKeys() map[string]string {
	if l.Shown == nil || l.Shown.Spec.Get("method") != "senn" || l.Shown.Spec.Task().Family == cart.Family {
		return nil
	}
	keys := map[string]string{"preset": "quick", AncestorKey: string(l.Shown.Model)}
	for _, key := range []string{"method", "hidden", "states", "update"} {
		keys[key] = l.Shown.Spec.Get(key)
	}
	return keys
}

// Descend puts the DescentKeys into the settings.
func (l *Lab) Descend() {
	keys := l.DescentKeys()
	if l.Spec.Get("method") != keys["method"] || l.Spec.Get("preset") != keys["preset"] {
		l.dropRecipe()
	}
	maps.Copy(l.typed, keys)
	l.Set(AncestorKey, keys[AncestorKey])
}

// HasAncestor reports whether the next search would start from a model.
func (l *Lab) HasAncestor() bool { return l.typed[AncestorKey] != "" }

// DropAncestor makes the next search start from scratch.
func (l *Lab) DropAncestor() {
	if l.HasAncestor() {
		l.Set(AncestorKey, "")
	}
}
