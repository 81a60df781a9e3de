package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"engram/chart"
)

// vuguChanges replace lines of Vugu's script, which writes everything anew at
// every render. Even an equal value makes the browser lay the page out and paint it
// again; site/js/surfaces.js says what else innerHTML would do.
var vuguChanges = [][2]string{
	{`state.el.innerHTML = (state.bufferedInnerHTML || "") + html;`, `engram.fill(state.el, (state.bufferedInnerHTML || "") + html);`},
	{`el.setAttribute(attrName, attrValue);`, `if (el.getAttribute(attrName) !== attrValue) el.setAttribute(attrName, attrValue);`},
	{`state.el.textContent = content;`, `if (state.el.textContent !== content) state.el.textContent = content;`},
}

// The files of site/js are joined, in these orders, into two scripts that share one scope.
var (
	// bootScripts delay the first paint, so they hold only what cannot wait for the programs.
	bootScripts = []string{"events", "host", "address", "files", "boot"}
	// runtimeScripts load beside the programs.
	runtimeScripts = []string{
		"workers", "surfaces", "dialogs", "header", "keyboard", "pointer", "scroll",
		"lifecycle", "storage", "export", "preview",
	}
)

// sources are the inputs that are not in the repository.
type sources struct{ programs, goScript, vuguScript string }

// gather reads and shrinks everything that the playground is made of.
func (s sources) gather() (parts, error) {
	var files reader
	styles, _ := filepath.Glob("site/css/*.css") // The pattern is valid.
	vugu, vuguErr := patchVugu(files.join(s.vuguScript))
	runtime := files.join(s.goScript) + files.scripts(runtimeScripts...)
	p := parts{
		style: files.minify(chart.Palette+files.join(styles...), api.LoaderCSS),
		icon:  files.join("site/icon.svg"),
		// Only the boot script delays the first paint.
		boot:         files.minify(files.scripts(bootScripts...), api.LoaderJS),
		runtime:      files.minify(runtime+vugu, api.LoaderJS),
		workerScript: files.minify(files.join(s.goScript, "site/js/worker.js"), api.LoaderJS),
		notices:      files.join(filepath.Join(s.programs, noticesFile)),
	}

	var pageErr, workerErr, pictureErr error
	p.page, pageErr = packed(filepath.Join(s.programs, "page.wasm"))
	p.worker, workerErr = packed(filepath.Join(s.programs, "worker.wasm"))
	p.film, p.shelves, pictureErr = pictures()
	return p, errors.Join(files.err, vuguErr, pageErr, workerErr, pictureErr)
}

// patchVugu applies vuguChanges to Vugu's script, and drops the lines that Vugu
// marks for its own build to drop.
func patchVugu(script string) (string, error) {
	for _, change := range vuguChanges {
		if !strings.Contains(script, change[0]) {
			return "", errors.New("this version of Vugu has no line " + change[0])
		}
		script = strings.ReplaceAll(script, change[0], change[1])
	}
	return vuguDebugLines.ReplaceAllString(script, ""), nil
}

var vuguDebugLines = regexp.MustCompile(`(?m)^[ \t]*/\*DEBUG.*$`)

// A reader reads source files, and collects its errors so that they can be checked once.
type reader struct{ err error }

// join returns the texts of some files, one after another.
func (r *reader) join(paths ...string) string {
	var all strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		r.err = errors.Join(r.err, err)
		all.Write(text)
	}
	return all.String()
}

// scripts returns the texts of some files of site/js, one after another.
func (r *reader) scripts(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		all.WriteString(r.join("site/js/" + name + ".js"))
	}
	return all.String()
}

// minify drops the comments and spaces of a script or a style sheet. It renames
// and respells nothing, since the canvas reads the theme's colours as #rrggbb.
func (r *reader) minify(source string, language api.Loader) string {
	result := api.Transform(source, api.TransformOptions{Loader: language, MinifyWhitespace: true})
	for _, message := range api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}) {
		r.err = errors.Join(r.err, errors.New(message))
	}
	return string(result.Code)
}
