// Command bench measures the engine in Chromium, beside what a web developer
// would use instead, and beside an earlier release. ./build.sh bench runs it;
// docs/performance.md explains the rows.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"
)

// The parts that scripts/bench.sh can build.
const (
	commandLines  = "command-lines"
	releaseWorker = "release-worker"
	releaseSite   = "release-site"
	site          = "site"
	browser       = "browser"
)

// usualTurns is the default number of turns of most rows.
const usualTurns = 5

// A row is one benchmark that the user can choose by name.
type row struct {
	name  string
	run   func(*bench)
	turns int      // unless the user asks for another number
	needs []string // parts to build first
}

func browserRow(name string, run func(*bench)) row {
	return row{name, run, usualTurns, []string{browser}}
}

var rows = []row{
	browserRow("cart", (*bench).cart),
	browserRow("world", (*bench).world),
	browserRow("maze", (*bench).maze),
	browserRow("sequence", (*bench).sequence),
	browserRow("solve", (*bench).solve),
	browserRow("workers", (*bench).workers),
	browserRow("page", (*bench).page),
	browserRow("crowd", (*bench).crowd),
	{"start", (*bench).start, usualTurns, []string{releaseSite, site}},
	browserRow("growth", (*bench).growth),
	browserRow("wait", (*bench).wait),
	{"marking", (*bench).marking, slowTurns, []string{browser}},
	{"search", (*bench).searchQuality, searchTurns, []string{commandLines}},
	{"whole-run", (*bench).wholeRun, wholeRunTurns, []string{releaseSite, site}},
	{"release", (*bench).release, releaseTurns, []string{commandLines}},
	{"release-wasm", (*bench).releaseInBrowser, releaseTurns, []string{releaseWorker, browser}},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	turnsHelp := fmt.Sprintf("how many times to take each measure (default %d, or %d beside the release)",
		usualTurns, releaseTurns)
	turns := flag.Int("turns", 0, turnsHelp)
	commit := flag.String("commit", releaseCommit, "the commit that the release rows compare with")
	flag.Usage = func() {
		log.Printf("./build.sh bench [-turns N] [-commit C] [ROW...]\nThe rows are %v; the default is all.", names)
		flag.PrintDefaults()
	}
	flag.Parse()
	isUnknown := func(name string) bool { return !slices.Contains(names, name) }
	if *turns < 0 || slices.ContainsFunc(flag.Args(), isUnknown) {
		flag.Usage()
		log.Fatalf("cannot take %d turns at %v", *turns, flag.Args())
	}

	var chosen []row
	var needs []string
	for _, r := range rows {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), r.name) {
			chosen = append(chosen, r)
			needs = append(needs, r.needs...)
		}
	}
	prepare(needs, *commit)
	b := &bench{commit: *commit}
	if slices.Contains(needs, browser) || slices.Contains(needs, site) {
		b.openBrowser()
		defer b.chromium.Close()
	}

	fmt.Printf("%s/%s, %d cores, %s. Each figure is a median (least–most).\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	began := time.Now()
	for _, r := range chosen {
		fmt.Printf("\n== %s, after %.0f s\n", r.name, time.Since(began).Seconds())
		b.turns = cmp.Or(*turns, r.turns)
		r.run(b)
	}
	fmt.Printf("\n== done in %.0f s\n", time.Since(began).Seconds())
}

// prepare builds each needed part once. Those of the release come first, so that
// a missing commit is reported at once.
func prepare(needs []string, commit string) {
	for _, part := range []string{commandLines, releaseWorker, releaseSite, site, browser} {
		if !slices.Contains(needs, part) {
			continue
		}
		build := exec.Command("bash", "build.sh", "bench-prepare", part, commit)
		build.Stdout = os.Stderr
		build.Stderr = os.Stderr
		if err := build.Run(); err != nil {
			log.Fatalf("cannot build the %s: %v", part, err)
		}
	}
}
