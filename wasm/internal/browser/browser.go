// Package browser is the page's way to the browser, through the scripts in
// site/js. It compiles natively, so that the components do, but works only in a browser.
package browser

import (
	"encoding/json"

	"github.com/vugu/vugu/js"

	"engram/lesson"
	"engram/wasm/internal/host"
)

// script calls one of the functions that site/js puts in window.engram.
func script(name string, args ...any) js.Value { return js.Global().Get("engram").Call(name, args...) }

func root() js.Value { return js.Global().Get("document").Get("documentElement") }

// Started undoes what the loader did to the page during start-up.
func Started() { script("started") }

// Listen delivers events from outside Vugu, starting with those that came before
// the call. Each has a kind, and a detail in JSON:
//
//	address  {address, arrival}: the fragment has changed. arrival is "click" for one of
//	         the page's own links, "history" for Back or Forward to an entry that the
//	         page has been on, and otherwise "link".
//	leaving  The page is closing or its tab is now hidden, so work should be saved.
//	blur     The window has lost the focus, so no key should count as held.
//	key      {key, down}: ArrowLeft, ArrowRight or Escape. A press is left out if it
//	         repeats, or belongs to a text field, slider, menu or open dialog.
//	pointer  {name, phase, pick, x, y}: a press, drag or release on an element with
//	         data-pointer, in that element's own pixels before any transform.
//	file     {name, size, tooLarge, text}: a file was dropped or chosen.
//	message  The host's message, as docs/embedding.md describes it.
//	seen     Whether the page is on screen.
//	copied   Whether [Copy] succeeded.
//	preview  The height of the content of the Embed dialog's frame.
//	layout   A surface's size or the theme has changed.
//	canvas   The canvas's program has started.
//	undrawn  Why that program could not be downloaded, in words for the visitor.
//	blind    The canvas has no WebGL context, or has lost it.
func Listen(hear func(kind string, detail []byte)) {
	script("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		hear(args[0].String(), []byte(args[1].String()))
		return nil
	}))
}

// Post sends a message to the parent window. It is the program's only way there.
func Post(message host.Message) {
	if text, err := json.Marshal(message); err == nil {
		script("post", string(text))
	}
}

// Address returns the page's whole address, as [SetAddress] last left it.
func Address() string { return script("address").String() }

// Fragment returns the part of [Address] from its #, or "".
func Fragment() string { return script("fragment").String() }

// SetAddress changes the fragment, as a new entry in the history if push is set
// and the page is not in a frame. It may be called at any rate. Browsers limit
// such changes, so without push the address bar may follow 0.4 s later.
func SetAddress(fragment string, push bool) { script("setAddress", fragment, push) }

// Returning reports whether this document was loaded by a reload, or by Back or
// Forward, and not by opening a link afresh. A frame answers for its host too.
// If the host has another origin the two cases look alike, and the answer is true.
func Returning() bool { return script("returning").Bool() }

// Framed reports whether the page is in a frame.
func Framed() bool { return script("framed").Bool() }

// SetPlace names the tab, and marks a section of the header as the current one.
func SetPlace(title, section string) { script("setPlace", title, section) }

// Mark sets a data attribute of <html>.
func Mark(name, value string) { root().Get("dataset").Set(name, value) }

// SetTheme chooses "light" or "dark", or with "" the system's.
func SetTheme(theme string) { script("setTheme", theme) }

// IsDark reports whether the dark theme is in use.
func IsDark() bool { return root().Get("dataset").Get("theme").String() == "dark" }

// OwnLesson returns the JSON that package offline put into this page, or "".
func OwnLesson() string {
	if element := js.Global().Get("document").Call("getElementById", lesson.ElementID); element.Truthy() {
		return element.Get("textContent").String()
	}
	return ""
}

// Cores returns how many threads the machine can run at once.
func Cores() int {
	if cores := js.Global().Get("navigator").Get("hardwareConcurrency"); cores.Truthy() {
		return cores.Int()
	}
	return 1
}

// Memory returns the device's memory in bytes, as coarsely as the browser tells
// it, or 0 if the browser does not tell.
func Memory() int64 {
	gibibytes := js.Global().Get("navigator").Get("deviceMemory")
	if !gibibytes.Truthy() {
		return 0
	}
	return int64(gibibytes.Float() * (1 << 30))
}

// PrefersStillness reports whether the visitor asks for reduced motion.
func PrefersStillness() bool {
	return js.Global().Call("matchMedia", "(prefers-reduced-motion: reduce)").Get("matches").Bool()
}

// Focus moves the focus to the element that a selector finds.
func Focus(selector string) { soon(selector, func(element js.Value) { element.Call("focus") }) }

// soon acts on an element at the next turn, since focusing inside a Vugu handler deadlocks.
func soon(selector string, act func(element js.Value)) {
	var later js.Func
	later = js.FuncOf(func(js.Value, []js.Value) any {
		later.Release()
		if element := js.Global().Get("document").Call("querySelector", selector); element.Truthy() {
			act(element)
		}
		return nil
	})
	js.Global().Call("setTimeout", later, 0)
}

// ScrollToTop scrolls the page, and never its host.
func ScrollToTop() { js.Global().Call("scrollTo", 0, 0) }

// ScrollIntoView scrolls the page, at the next turn, by the least that shows the
// element that a selector finds. It never scrolls a host.
func ScrollIntoView(selector string) {
	soon(selector, func(element js.Value) { script("scrollIntoView", element, !PrefersStillness()) })
}

// Download hands the visitor a file. One of type text/csv gets a byte-order mark, which Excel needs.
func Download(name, mediaType, text string) { script("download", name, mediaType, text) }

// DownloadBinary hands the visitor a file that is given in base64.
func DownloadBinary(name, mediaType, base64 string) {
	script("downloadBinary", name, mediaType, base64)
}

// Copy puts text on the clipboard. A "copied" event tells whether it could.
func Copy(text string) { script("copy", text) }

// Preview shows a fragment of this page's address in the Embed dialog's frame.
func Preview(fragment string) { script("preview", fragment) }
