package main

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"engram/engine"
	"engram/scripts/drive"
	"engram/wasm/call"
)

// The builds of the worker, by their names in .cache/wasm.
const (
	tuned    = "worker"   // as it is shipped
	readable = "readable" // without the SIMD kernels
	released = "release"  // from the commit to compare with
)

// bench is what the rows share. If any of them needs a browser, it has one, and
// a server with all that the browser loads.
type bench struct {
	turns    int    // of the row that is running
	commit   string // that the release rows compare with
	address  string
	routes   *http.ServeMux
	chromium *drive.Browser
	harness  *drive.Tab // runs harness.js
}

func (b *bench) openBrowser() {
	b.routes = http.NewServeMux()
	for path, folder := range map[string]string{
		"/bench/":     "scripts/bench",
		"/js/":        "site/js",
		"/programs/":  ".cache/wasm",
		"/neataptic/": "node_modules/neataptic/dist",
		"/site/":      "dist/site",
		"/release/":   ".cache/bench/release-site",
	} {
		b.routes.Handle(path, http.StripPrefix(path, http.FileServer(http.Dir(folder))))
	}
	b.address = httptest.NewServer(b.routes).URL
	chromium, err := drive.Launch()
	b.check(err)
	b.chromium = chromium
	b.harness = b.chromium.NewTab(b)
	b.harness.Load(b.address + "/bench/")
}

// Helper implements [drive.Reporter].
func (b *bench) Helper() {}

// Fatalf implements [drive.Reporter].
func (b *bench) Fatalf(format string, args ...any) {
	if b.chromium != nil {
		b.chromium.Close()
	}
	log.Fatalf(format, args...)
}

func (b *bench) check(err error) {
	if err != nil {
		b.Fatalf("%v", err)
	}
}

// spec reads the keys of a link, and adds a seed.
func (b *bench) spec(keys string, seed int) engine.Spec {
	link, err := engine.ParseLink(fmt.Sprintf("%s&seed=%d", keys, seed))
	b.check(err)
	return link.Spec
}

// callHarness calls a function of harness.js.
func callHarness[T any](b *bench, function string, args ...any) T {
	const script = `import("./harness.js").then((harness) => harness.%s(...%s))`
	return drive.Eval[T](b.harness, fmt.Sprintf(script, function, drive.Quote(args)))
}

// A timing is a run's result, with the time and the memory that it took.
type timing struct {
	Seconds float64 // from the call to the answer
	Bytes   float64 // of the owner's memory
	Result  engine.Result
}

// search times a run on a build of the worker, with nothing drawn.
func (b *bench) search(build string, spec engine.Spec, workers int) timing {
	subject := call.Subject{Spec: spec, Data: spec.Data()}
	return callHarness[timing](b, "search", subject, map[string]any{"build": build, "workers": workers})
}

// requireSameDigest stops the benchmarks unless two ways of making a run gave the same result.
func (b *bench) requireSameDigest(first, second engine.Result) {
	if first.Digest != second.Digest {
		command := strings.TrimPrefix(first.Spec.Command(), "engram ")
		b.Fatalf("%s gave the digests %s and %s", command, first.Digest, second.Digest)
	}
}
