package drive

import "context"

// Box waits until an element is visible and enabled, scrolls to it, and returns its place.
func (t *Tab) Box(selector string) (x, y, width, height float64) {
	t.report.Helper()
	element := "$(" + Quote(selector) + ")"
	const isUsable = "(e => e.checkVisibility() && e.getBoundingClientRect().height && !e.disabled)"
	const scrollAndMeasure = `(e => {
		e.scrollIntoView({block: "nearest"});
		const r = e.getBoundingClientRect();
		return [r.x, r.y, r.width, r.height];
	})`
	t.Await(isUsable + "(" + element + ")")
	box := Eval[[4]float64](t, scrollAndMeasure+"("+element+")")
	return box[0], box[1], box[2], box[3]
}

// Click clicks the middle of an element with the mouse.
func (t *Tab) Click(selector string) {
	t.report.Helper()
	x, y, width, height := t.Box(selector)
	t.attempt("click "+selector, func(ctx context.Context) error { return t.browser.click(ctx, x+width/2, y+height/2) })
}

// Fill replaces a field's text, as by pasting.
func (t *Tab) Fill(selector, text string) {
	t.report.Helper()
	t.Click(selector)
	t.Run("$(" + Quote(selector) + ").select()")
	t.attempt("fill "+selector, func(ctx context.Context) error { return t.browser.insert(ctx, text) })
}

// Press types keys into whatever has the focus; package kb names the special ones.
func (t *Tab) Press(keys string) {
	t.attempt("press keys", func(ctx context.Context) error { return t.browser.press(ctx, keys) })
}

// Choose sets a menu or a slider.
func (t *Tab) Choose(selector, value string) {
	t.report.Helper()
	t.Box(selector)
	t.Run(`const e = $(` + Quote(selector) + `);
		e.value = ` + Quote(value) + `;
		e.dispatchEvent(new Event("input", {bubbles: true}))`)
}

// Drop drops a file on the page. Its bytes arrive as they are, in any encoding.
func (t *Tab) Drop(name, content string) {
	t.report.Helper()
	t.Run(`const bytes = Uint8Array.from(atob(` + Quote([]byte(content)) + `), (c) => c.charCodeAt(0));
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([bytes], ` + Quote(name) + `));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`)
}
