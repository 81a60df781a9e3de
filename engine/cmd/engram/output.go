package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"engram/engine/input"
)

// output is a file that a command may write. Its path is empty if the user did not ask for it.
type output struct {
	path string
	kind fileKind
}

// check finds out, before any work is done, whether [output.write] will succeed
// without replacing one of the command's inputs. It changes nothing.
func (o output) check(inputs ...string) error {
	if o.path == "" || isStream(o.path) {
		return nil
	}
	if err := checkNotInput(o.path, inputs...); err != nil {
		return err
	}
	if err := o.checkReplaceable(); err != nil {
		return err
	}
	draft, _, err := createDraft(o.path)
	if err != nil {
		return badFile(o.path, err)
	}
	draft.Close()
	return os.Remove(draft.Name())
}

// checkNotInput refuses a path that leads to the same file as one of the inputs.
func checkNotInput(path string, inputs ...string) error {
	for _, read := range inputs {
		if sameFile(path, read) {
			return input.Errorf("%s: writing here would replace an input of this command", path)
		}
	}
	return nil
}

// checkReplaceable refuses an existing file, unless it may be written and is empty
// or of the output's kind.
func (o output) checkReplaceable() error {
	file, err := os.OpenFile(o.path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return badFile(o.path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return badFile(o.path, err)
	}
	if info.Size() > 0 && !o.kind.matches(file) {
		return input.Errorf("%s: this file is not %s, so it is not replaced; choose another name, or remove it first",
			o.path, o.kind.name)
	}
	return nil
}

// write fills the file with what content writes.
func (o output) write(content func(io.Writer) error) error {
	if o.path == "" {
		return nil
	}
	var text bytes.Buffer
	if err := content(&text); err != nil {
		return err
	}
	if isStream(o.path) {
		return inFile(o.path, writeToStream(o.path, text.Bytes()))
	}
	// Another file may have taken the name during a long run.
	if err := o.checkReplaceable(); err != nil {
		return err
	}
	return inFile(o.path, replaceFile(o.path, &text))
}

// replaceFile replaces a file only once all of its successor is written.
func replaceFile(path string, content io.Reader) error {
	draft, target, err := createDraft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if old, err := os.Stat(target); err == nil {
		_ = draft.Chmod(old.Mode()) // Some file systems keep no modes.
	}
	if err := fillAndClose(draft, content); err != nil {
		return err
	}
	return os.Rename(draft.Name(), target)
}

func fillAndClose(file *os.File, content io.Reader) error {
	_, err := io.Copy(file, content)
	return errors.Join(err, file.Sync(), file.Close())
}

// createDraft makes an empty file beside the target, which is the file that path leads to.
func createDraft(path string) (draft *os.File, target string, err error) {
	target, err = filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	name := filepath.Join(filepath.Dir(target), ".engram-"+rand.Text())
	draft, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return draft, target, err
}

// rescue keeps a result that could not be written where the user asked: in a
// temporary file, or failing that on stderr. It returns the cause with that place added.
func rescue(cause error, result []byte, stderr io.Writer) error {
	file, err := os.CreateTemp("", "engram-*.json")
	if err == nil {
		if fillAndClose(file, bytes.NewReader(result)) == nil {
			return fmt.Errorf("%w; the result is in %s instead", cause, file.Name())
		}
		os.Remove(file.Name())
	}
	_, _ = stderr.Write(result) // There is nowhere else to try.
	return fmt.Errorf("%w; the result is printed above instead, as one line of JSON", cause)
}

// sameFile reports whether two paths lead to one existing file.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// samePlace reports whether two paths would lead to one file, once it was written.
func samePlace(a, b string) bool {
	return sameFile(a, b) || filepath.Base(a) == filepath.Base(b) && sameFile(filepath.Dir(a), filepath.Dir(b))
}
