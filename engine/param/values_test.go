package param_test

import (
	"fmt"
	"strings"
	"testing"

	"engram/engine/param"
)

func TestAGetterPanicsOnAMistypedKeyOrAnotherKind(t *testing.T) {
	values := param.NewValues(map[string]string{"colour": "red"})
	getters := map[string]func(key string){
		"Bool":   func(key string) { values.Bool(key) },
		"Int":    func(key string) { values.Int(key) },
		"Ints":   func(key string) { values.Ints(key) },
		"Float":  func(key string) { values.Float(key) },
		"Floats": func(key string) { values.Floats(key) },
	}
	for name, get := range getters {
		wantPanic(t, name, `key "colour" is of another kind`, func() { get("colour") })
		wantPanic(t, name, `no key "color"; the keys are [colour]`, func() { get("color") })
	}
	wantPanic(t, "Text", `no key "color"`, func() { values.Text("color") })
}

func wantPanic(t *testing.T, getter, want string, f func()) {
	t.Helper()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Errorf("%s panics with %s, want %s", getter, got, want)
		}
	}()
	f()
}
