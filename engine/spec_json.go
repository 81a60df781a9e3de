package engine

import (
	"cmp"
	"encoding/json"
	"strings"

	"engram/engine/input"
	"engram/engine/param"
)

// MarshalJSON writes the spec as a flat object. The seed is a string, since
// JavaScript would round it. The user's series or sequences are left out.
func (s Spec) MarshalJSON() ([]byte, error) {
	kinds := map[string]param.Kind{}
	for _, p := range s.params {
		kinds[p.Key] = p.Kind
	}
	var fields []string
	for _, key := range s.keyOrder() {
		if s.values[key] == "" {
			continue
		}
		value, err := valueToJSON(kinds[key], s.values[key])
		if err != nil {
			return nil, err
		}
		fields = append(fields, `"`+key+`":`+value)
	}
	return []byte("{" + strings.Join(fields, ",") + "}"), nil
}

// valueToJSON spells a canonical value as a JSON number, boolean, array or string.
func valueToJSON(kind param.Kind, value string) (string, error) {
	switch kind {
	case param.Integer, param.Real, param.Boolean:
		return value, nil
	case param.Integers, param.Reals:
		return "[" + value + "]", nil
	}
	quoted, err := json.Marshal(value)
	return string(quoted), err
}

// valueFromJSON returns a JSON value as a user would have typed it, with no quotes or brackets.
func valueFromJSON(raw json.RawMessage) string {
	var text string
	if raw[0] == '"' && json.Unmarshal(raw, &text) == nil {
		return text
	}
	return strings.TrimSuffix(strings.TrimPrefix(string(raw), "["), "]")
}

// UnmarshalJSON reads a flat object of keys. A list may be an array or a string.
// It uses the catalogue that s already has, and the built-in one for the zero Spec.
func (s *Spec) UnmarshalJSON(text []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(text, &fields) != nil {
		return input.KeyErrorf("spec", "must be an object of keys and values")
	}
	keys := map[string]string{}
	for key, raw := range fields {
		name := strings.ToLower(key)
		if _, twice := keys[name]; twice {
			return input.KeyErrorf("spec", "has the key %s twice", input.Quote(name))
		}
		keys[name] = valueFromJSON(raw)
	}
	spec, err := cmp.Or(s.catalogue, builtin).ParseKeys(keys)
	if err != nil {
		return err
	}
	*s = spec
	return nil
}
