package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
)

const (
	vuguModule   = "github.com/vugu/vugu"
	ebitenModule = "github.com/hajimehoshi/ebiten/v2"
)

// A guard quotes the code of a library that one of our workarounds relies on. The
// build fails if that code changes, so that an upgrade cannot break a workaround unseen.
type guard struct {
	workaround   string // our file
	module, file string
	quotes       []string // each must be in the file; the amount of white space does not matter
}

var guards = []guard{
	{"site/js/ebiten.js", ebitenModule, "internal/ui/ui_js.go", []string{
		// The loop keeps the function that it finds at the start, and draws one frame at each call.
		`requestAnimationFrame = js.Global().Get("requestAnimationFrame")`,
		`case FPSModeVsyncOn: requestAnimationFrame.Invoke(cf)`,
		`cf = js.FuncOf(func(this js.Value, args []js.Value) any {`,
		// The size comes from the body, is not scaled, and is read again at each resize.
		`bw := body.Get("clientWidth").Float() bh := body.Get("clientHeight").Float()`,
		`bw := int(body.Get("clientWidth").Float() * f) bh := int(body.Get("clientHeight").Float() * f)`,
		`if !theUI.hiDPIEnabled { return 1 }`,
		`v.Call("addEventListener", "resize", js.FuncOf(func(this js.Value, args []js.Value) any { u.onResize()`,
		`func (u *UserInterface) onResize() { u.updateScreenSize()`,
		`observer.Call("observe", v)`,
		// The canvas is added, and the page restyled, before main runs.
		`func (u *UserInterface) init() error {`,
		`document.Get("body").Call("appendChild", canvas)`,
		`htmlStyle := document.Get("documentElement").Get("style")`,
		`bodyStyle := document.Get("body").Get("style")`,
		`canvasStyle := canvas.Get("style")`,
		`canvas.Call("setAttribute", "tabindex", 1)`,
		`v.Call("addEventListener", "webglcontextlost",`,
	}},
	{"site/js/ebiten.js", ebitenModule, "internal/gamepad/gamepad_js.go", []string{
		`gps := nav.Call("getGamepads")`,
	}},
	{"site/js/ebiten.js", ebitenModule, "internal/graphicsdriver/opengl/graphics_js.go", []string{
		`attr := js.Global().Get("Object").New()
		attr.Set("alpha", true)
		attr.Set("premultipliedAlpha", true)
		attr.Set("stencil", true)
		glContext = canvas.Call("getContext", "webgl2", attr)`,
	}},
	{"site/js/vugu.js", vuguModule, "domrender/renderer-js.go", []string{
		`ret.window.Call("eval", jsHelperScript)`,
		`r.eventRWMU.Lock()`,
	}},
	{"site/js/vugu.js", vuguModule, "domrender/renderer-js-default.go", []string{
		`r.eventRWMU.RLock() defer r.eventRWMU.RUnlock()`,
	}},
	{"site/js/surfaces.js", vuguModule, "domrender/renderer-js.go", []string{
		// An element with no children in Go keeps those that it has in the document.
		`if n.FirstChild != nil { err = r.instructionList.writeMoveToFirstChild()`,
	}},
	{"site/js/dom.js", vuguModule, "domrender/renderer-js.go", []string{
		// The order of the instructions for an element's content.
		`if n.InnerHTML != nil { return r.instructionList.writeSetInnerHTML(*n.InnerHTML) }`,
		`if n.FirstChild != nil { err = r.instructionList.writeMoveToFirstChild()`,
		`childIndex++ } err = r.instructionList.writeMoveToParent()`,
	}},
	{"scripts/site/vugu.go", vuguModule, "domrender/renderer-js-script.js", []string{
		// What the replaced cases read and reset.
		`case opcodeSetElement: { let nodeName = decoder.readString();`,
		`case opcodeSetElementNS: { let nodeName = decoder.readString(); let namespace = decoder.readString();`,
		`state.elAttrNames = {}; state.elEventKeys = {};`,
		`case opcodeSetText: { let content = decoder.readString();`,
		`case opcodeSetComment: { let content = decoder.readString();`,
	}},
	{"wasm/internal/browser/bulk.go", vuguModule, "domrender/renderer-js.go", []string{
		`ret.instructionBuffer = make([]byte, 16384)`,
		`compBuildOut := br.ResultFor(n.Component)`,
		`r.instructionList.writeSetAttrStr(a.Key, a.Val)`,
		`r.instructionList.writeSetProperty(p.Key, []byte(p.JSONVal))`,
	}},
}

// checkGuards checks every guard against the libraries that go.mod names.
func checkGuards() error {
	modules, err := openModules(vuguModule, ebitenModule)
	if err != nil {
		return err
	}
	var failures []error
	for _, g := range guards {
		failures = append(failures, g.check(modules[g.module]))
	}
	return errors.Join(failures...)
}

// openModules returns the files of some modules, from Go's module cache.
func openModules(names ...string) (map[string]fs.FS, error) {
	modules := map[string]fs.FS{}
	for _, name := range names {
		folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", name).Output()
		if err != nil {
			return nil, fmt.Errorf("finding %s: %w", name, err)
		}
		modules[name] = os.DirFS(strings.TrimSpace(string(folder)))
	}
	return modules, nil
}

func (g guard) check(module fs.FS) error {
	source, err := fs.ReadFile(module, g.file)
	if err != nil {
		return fmt.Errorf("%s relies on a file of %s: %w", g.workaround, g.module, err)
	}
	text := collapseSpaces(string(source))
	for _, quote := range g.quotes {
		if !strings.Contains(text, collapseSpaces(quote)) {
			return fmt.Errorf("%s relies on code that %s/%s no longer has: %s\n"+
				"Check that the workaround still holds, then update scripts/site/guards.go",
				g.workaround, g.module, g.file, quote)
		}
	}
	return nil
}

func collapseSpaces(text string) string { return strings.Join(strings.Fields(text), " ") }
