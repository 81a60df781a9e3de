package engine

import (
	"bytes"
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
	for _, key := range s.order() {
		value := s.values[key]
		if value == "" {
			continue
		}
		switch kinds[key] {
		case param.Integer, param.Real, param.Boolean:
		case param.Integers, param.Reals:
			value = "[" + value + "]"
		default:
			quoted, err := json.Marshal(value)
			if err != nil {
				return nil, err
			}
			value = string(quoted)
		}
		fields = append(fields, `"`+key+`":`+value)
	}
	return []byte("{" + strings.Join(fields, ",") + "}"), nil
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
		var value string
		if raw[0] != '"' || json.Unmarshal(raw, &value) != nil {
			value = string(bytes.TrimSuffix(bytes.TrimPrefix(raw, []byte("[")), []byte("]")))
		}
		name := strings.ToLower(key)
		if _, twice := keys[name]; twice {
			return input.KeyErrorf("spec", "has the key %s twice", input.Quote(name))
		}
		keys[name] = value
	}
	spec, err := cmp.Or(s.catalogue, builtin).ParseKeys(keys)
	if err == nil {
		*s = spec
	}
	return err
}
