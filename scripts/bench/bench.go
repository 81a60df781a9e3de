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

// The builds of the worker.
const (
	tuned    = "worker"
	readable = "readable"
	released = "release"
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
		"/bench/": "scripts/bench", "/js/": "site/js", "/programs/": ".cache/wasm", "/neataptic/": "node_modules/neataptic/dist", "/site/": "dist/site",
	} {
		b.routes.Handle(path, http.StripPrefix(path, http.FileServer(http.Dir(folder))))
	}
	b.address = httptest.NewServer(b.routes).URL
	var err error
	if b.chromium, err = drive.Launch(); err != nil {
		log.Fatal(err)
	}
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

// ask calls a function of harness.js.
func ask[T any](b *bench, function string, args ...any) T {
	return drive.Eval[T](b.harness, fmt.Sprintf(`import("./harness.js").then((harness) => harness.%s(...%s))`, function, drive.Quote(args)))
}

// timing is a run in the browser with nothing drawn.
type timing struct {
	Seconds float64 // from the call to the answer
	Bytes   float64 // of the owner's memory
	Result  engine.Result
}

func (b *bench) search(build string, spec engine.Spec, workers int) timing {
	return ask[timing](b, "search", call.Subject{Spec: spec, Data: spec.Data()}, map[string]any{"build": build, "workers": workers})
}

// same stops unless two ways of making a run gave one result.
func (b *bench) same(first, second engine.Result) {
	if first.Digest != second.Digest {
		b.Fatalf("%s gave the digests %s and %s", strings.TrimPrefix(first.Spec.Command(), "engram "), first.Digest, second.Digest)
	}
}
