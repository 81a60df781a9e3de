// Package browser is the page's way to the browser, through the scripts in
// site/js. It compiles natively, so that the components do, but works only in one.
package browser

import (
	"encoding/json"

	"github.com/vugu/vugu/js"

	"engram/wasm/internal/host"
)

func script(name string, args ...any) js.Value { return js.Global().Get("engram").Call(name, args...) }

func root() js.Value { return js.Global().Get("document").Get("documentElement") }

// Started undoes what the loader and Ebiten did to the page during start-up.
func Started() { script("started") }

// Listen delivers events from outside Vugu, those that came earlier first.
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

// Address returns the page's whole address.
func Address() string { return js.Global().Get("location").Get("href").String() }

// Fragment returns the part of the address from its #, or "".
func Fragment() string { return js.Global().Get("location").Get("hash").String() }

// SetAddress changes the fragment, as a new entry in the history if push is set
// and the page is not in a frame.
func SetAddress(fragment string, push bool) { script("setAddress", fragment, push) }

// Framed reports whether the page is in a frame.
func Framed() bool { return script("framed").Bool() }

// SetPlace names the tab, and marks a section of the header as the current one.
func SetPlace(title, section string) { script("setPlace", title, section) }

// Mark sets a data attribute of <html>.
func Mark(name, value string) { root().Get("dataset").Set(name, value) }

// SetTheme chooses "light" or "dark", or with "" the system's.
func SetTheme(theme string) { script("setTheme", theme) }

// Cores returns how many threads the machine can run at once.
func Cores() int {
	if cores := js.Global().Get("navigator").Get("hardwareConcurrency"); cores.Truthy() {
		return cores.Int()
	}
	return 1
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

// Recall returns stored text, or "".
func Recall(key string) string { return script("recall", key).String() }

// Store keeps text across visits, and reports whether it could.
func Store(key, text string) bool { return script("store", key, text).Bool() }

// Download hands the visitor a file.
func Download(name, mediaType, text string) { script("download", name, mediaType, text) }

// Copy puts text on the clipboard. A "copied" event tells whether it could.
func Copy(text string) { script("copy", text) }

// Preview shows a fragment of this page's address in the Embed dialog's frame.
func Preview(fragment string) { script("preview", fragment) }
