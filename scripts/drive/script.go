package drive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"
)

// Eval returns the value of an expression, after waiting for it if it is a promise.
func Eval[T any](t *Tab, expression string) T {
	t.report.Helper()
	var value T
	t.attempt(expression, func(ctx context.Context) error {
		text, err := t.browser.evaluate(ctx, expression)
		if err != nil {
			return err
		}
		if len(text) > 0 && string(text) != "null" {
			return json.Unmarshal(text, &value)
		}
		// To take a missing value for false, 0 or "" would let a test pass by mistake.
		switch reflect.TypeFor[T]().Kind() {
		case reflect.Interface, reflect.Pointer, reflect.Map, reflect.Slice:
			return nil
		default:
			return errors.New("the value is null or undefined")
		}
	})
	return value
}

// Run runs statements.
func (t *Tab) Run(statements string) {
	t.report.Helper()
	Eval[bool](t, "(async () => {"+statements+"\nreturn true })()")
}

// Await waits until an expression is truthy. An expression that throws counts as false.
func (t *Tab) Await(expression string) {
	t.report.Helper()
	isTrue := "(() => { try { return !!(" + expression + ") } catch { return false } })()"
	deadline := time.Now().Add(t.Patience)
	for !Eval[bool](t, isTrue) {
		if time.Now().After(deadline) || strings.Contains(fmt.Sprint(t.Faults()), "panic") {
			pageText := Eval[string](t, "document.body.innerText")
			t.must("await "+expression, fmt.Errorf("never true of a page that says %.700q", pageText))
		}
		time.Sleep(pollInterval)
	}
}

// Quote writes a value as JavaScript.
func Quote(value any) string {
	text, _ := json.Marshal(value) // Callers pass plain data, so this cannot fail.
	return string(text)
}

// AwaitState waits for <html data-state>.
func (t *Tab) AwaitState(state string) {
	t.report.Helper()
	t.Await("document.documentElement.dataset.state === " + Quote(state))
}

// AwaitText waits until an element's text contains some text.
func (t *Tab) AwaitText(selector, text string) {
	t.report.Helper()
	t.Await("$(" + Quote(selector) + ").innerText.includes(" + Quote(text) + ")")
}

// Text returns a control's value, or another element's text, once it is there.
func (t *Tab) Text(selector string) string {
	t.report.Helper()
	t.Await("$(" + Quote(selector) + ")")
	const textOf = "(e => e.matches('input, select, textarea') ? e.value : e.innerText)"
	return Eval[string](t, textOf+"($("+Quote(selector)+"))")
}
