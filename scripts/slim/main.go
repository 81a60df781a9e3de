// Command slim runs a go command so that the page's programs come out smaller.
//
//	slim go build ./wasm/page
//
// It works by adding to GOFLAGS. It patches two libraries so that the linker can drop
// code that the canvas never runs (patches.go), replaces a package of a third (standin.go),
// and turns inlining off in packages where size matters more than speed.
//
// Go allows no overlay on a file in the module cache. So slim has go start the
// compiler through slim itself, which hands the compiler a patched copy of the file.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// notInlined lists the packages that are compiled without inlining. They are the page's
// components and state, which run once for each render, and libraries that it seldom or
// never calls, such as those with which Ebiten compiles its shaders. The compiler of
// worlds and its parser run once for each text. The rest of the engine must import none of
// them, or it would be compiled twice.
var notInlined = []string{
	"engram/wasm/internal/...",
	"engram/engine/tasks/world/internal/python", "github.com/go-python/gpython/...",
	"github.com/hajimehoshi/ebiten/v2/internal/shader...", "rsc.io/qr/...",
	"archive/...", "encoding/gob", "go/...", "log/...", "math/big", "regexp/...", "text/...",
}

// toolMode is slim's first argument when go calls it to start a tool.
const toolMode = "-tool"

func main() {
	log.SetFlags(0)
	var err error
	switch {
	case len(os.Args) < 2:
		log.Fatal("usage: slim COMMAND [ARG...]")
	case os.Args[1] == toolMode:
		err = runTool(os.Args[2], os.Args[3:])
	default:
		err = runWithFlags(os.Args[1], os.Args[2:])
	}
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		os.Exit(exit.ExitCode()) // The command has already said what is wrong.
	}
	if err != nil {
		log.Fatalf("slim: %v\nTo build without slim, set ENGRAM_REWRITE=off.", err)
	}
}

// runWithFlags runs a command with slim's flags added to GOFLAGS.
func runWithFlags(name string, args []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	flags := []string{os.Getenv("GOFLAGS"), fmt.Sprintf(`"-toolexec='%s' %s"`, self, toolMode)}
	for _, pattern := range notInlined {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	// A package takes only the last flags that match it, so these repeat the -l.
	for _, p := range patches {
		flags = append(flags, fmt.Sprintf(`"-gcflags=%s=-l %s"`, p.importPath, p.flag()))
	}
	flags = append(flags, "-gcflags="+replacedPackage+"="+standInFlag())
	if err := os.Setenv("GOFLAGS", strings.Join(flags, " ")); err != nil {
		return err
	}
	return run(name, args)
}

// runTool runs the compiler or another of Go's tools, with a patch if its arguments ask for one.
func runTool(tool string, args []string) error {
	p, found := requestedPatch(args)
	apply := p.apply
	if slices.Contains(args, standInFlag()) {
		apply = useStandIn
	} else if !found {
		return run(tool, args)
	}
	folder, err := os.MkdirTemp("", "engram-slim")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	args, err = apply(args, folder)
	if err != nil {
		return err
	}
	return run(tool, args)
}

func run(name string, args []string) error {
	command := exec.Command(name, args...)
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	return command.Run()
}
