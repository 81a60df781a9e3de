package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"engram/chart"
)

// The files of site/js are joined, in these orders, into two scripts that share one scope.
var (
	// bootScripts delay the first paint, so they hold only what cannot wait for the programs.
	bootScripts = []string{"events", "support", "host", "storage", "address", "files", "theme", "download", "boot"}
	// runtimeScripts load beside the programs.
	runtimeScripts = []string{
		"workers", "ebiten", "vugu", "dom", "surfaces", "dialogs", "header", "keyboard", "pointer", "scroll",
		"lifecycle", "export", "preview", "print", "medians", "code",
	}
)

// firstStyles are the files of site/css that delay the first paint, so they hold only what index.html
// shows by itself. The others load beside the page's program, in the order of their names.
var firstStyles = []string{"site/css/0-theme.css", "site/css/1-base.css", "site/css/2-shell.css", "site/css/boot.css"}

// How each kind of source is read and written.
var (
	styleOptions  = api.TransformOptions{Loader: api.LoaderCSS}
	scriptOptions = api.TransformOptions{Loader: api.LoaderJS}
	// A browser that is too old must be able to parse the script that tells it so.
	bootOptions = api.TransformOptions{Loader: api.LoaderJS, Target: api.ES2015}
)

// sources are the inputs that are not in the repository.
type sources struct{ programs, goScript, vuguScript string }

// gather reads and shrinks everything that the playground is made of.
func (s sources) gather() (parts, error) {
	if err := checkGuards(); err != nil {
		return parts{}, err
	}
	var files reader
	styles, _ := filepath.Glob("site/css/*.css") // The pattern is valid.
	laterStyles := slices.DeleteFunc(styles, func(path string) bool {
		return slices.Contains(firstStyles, filepath.ToSlash(path))
	})
	goScript := files.join(s.goScript)
	vuguScript, vuguErr := patchVugu(files.join(s.vuguScript))
	p := parts{
		style:        files.minify(chart.Palette+files.join(firstStyles...), styleOptions),
		laterStyle:   files.minify(files.join(laterStyles...), styleOptions),
		icon:         files.join("site/icon.svg"),
		boot:         files.minify(files.scripts(bootScripts...), bootOptions),
		runtime:      files.minify(goScript+files.scripts(runtimeScripts...)+vuguScript, scriptOptions),
		workerScript: files.minify(goScript+files.scripts("worker"), scriptOptions),
		notices:      files.join(filepath.Join(s.programs, noticesFile)),
	}

	var pageErr, workerErr, canvasErr, pictureErr error
	p.page, pageErr = packed(filepath.Join(s.programs, "page.wasm"))
	p.worker, workerErr = packed(filepath.Join(s.programs, "worker.wasm"))
	p.canvas, canvasErr = packed(filepath.Join(s.programs, "canvas.wasm"))
	p.film, p.shelves, pictureErr = pictures()
	return p, errors.Join(files.err, vuguErr, pageErr, workerErr, canvasErr, pictureErr)
}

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
func (r *reader) minify(source string, options api.TransformOptions) string {
	options.MinifyWhitespace = true
	result := api.Transform(source, options)
	for _, message := range api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}) {
		r.err = errors.Join(r.err, errors.New(message))
	}
	return string(result.Code)
}
