package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A patch changes one file of a library.
type patch struct {
	importPath, file string
	changes          []change
}

// A change replaces some text, which must be in the file exactly once.
type change struct{ old, new string }

var patches = []patch{
	// Ebiten writes its shaders with text/template, which can call any method by
	// name. Seeing that, the linker keeps every exported method of every type.
	// Ebiten's templates call no method.
	{
		importPath: "text/template",
		file:       "exec.go",
		changes:    []change{{old: "ptr.MethodByName(fieldName)", new: "(reflect.Value{})"}},
	},
	// To name a caller in its debugging messages, Ebiten looks for its own source
	// with go/build. A browser has no files, so that search always fails.
	{
		importPath: "github.com/hajimehoshi/ebiten/v2/internal/debug",
		file:       "caller.go",
		changes: []change{
			{old: `"go/build"`},
			{old: `pkg, err := build.Default.Import("github.com/hajimehoshi/ebiten/v2", "", build.FindOnly)
		if err != nil {
			return
		}
		ebitengineFileDir = filepath.ToSlash(pkg.Dir)`},
		},
	},
}

// flag returns the compiler's flag that asks for the patch. Only slim knows the flag.
// Go's cache tells builds apart by their flags, so the hash in this one keeps the
// patched package apart from the plain one, and from that of an older patch.
func (p patch) flag() string {
	hash := sha256.Sum256(fmt.Append(nil, p))
	return fmt.Sprintf("-slim=%x", hash[:8])
}

// requestedPatch returns the patch whose flag is among a tool's arguments.
func requestedPatch(args []string) (patch, bool) {
	for _, p := range patches {
		if slices.Contains(args, p.flag()) {
			return p, true
		}
	}
	return patch{}, false
}

// apply writes a patched copy of the file into a folder. It returns the compiler's
// arguments with the copy in place of the original, and without the patch's flag.
func (p patch) apply(args []string, folder string) ([]string, error) {
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == p.flag() })
	at := slices.IndexFunc(args, func(arg string) bool { return filepath.Base(arg) == p.file })
	if at < 0 {
		return nil, fmt.Errorf("%s no longer has the file %s", p.importPath, p.file)
	}
	original, err := os.ReadFile(args[at])
	if err != nil {
		return nil, err
	}
	source := string(original)
	for _, c := range p.changes {
		if count := strings.Count(source, c.old); count != 1 {
			const problem = "%s/%s has changed: it has %q %d times, and not once"
			return nil, fmt.Errorf(problem, p.importPath, p.file, c.old, count)
		}
		source = strings.Replace(source, c.old, c.new, 1)
	}
	// This directive keeps the temporary folder's name out of the program.
	source = fmt.Sprintf("//line /%s/%s:1\n%s", p.importPath, p.file, source)
	args[at] = filepath.Join(folder, p.file)
	return args, os.WriteFile(args[at], []byte(source), 0o644)
}
