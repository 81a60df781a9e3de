package settings

import (
	"maps"

	"engram/engine"
)

// Draft is settings in a form that can be stored as JSON.
type Draft struct {
	Valid map[string]string `json:"valid"` // the keys of the spec
	Typed map[string]string `json:"typed"`
	Locks map[string]string `json:"locks"`
}

// Draft returns the settings for storing, with nothing private in them.
func (s Settings) Draft() Draft {
	public := engine.Link{Spec: s.spec}.Public().Spec
	draft := Draft{Valid: public.Keys(), Typed: maps.Clone(s.typed), Locks: maps.Clone(s.locks)}
	for _, keys := range []map[string]string{draft.Typed, draft.Locks} {
		if keys[Ancestor] != "" {
			keys[Ancestor] = public.Get(Ancestor)
		}
	}
	return draft
}

// Restore returns the settings of a draft.
func Restore(draft Draft) (Settings, error) {
	spec, err := engine.ParseKeys(draft.Valid)
	if err != nil {
		return Settings{}, err
	}
	restored := New(spec, nil)
	restored.locks = draft.Locks
	if draft.Typed == nil {
		return restored, nil
	}
	return restored.Replace(draft.Typed), nil
}
