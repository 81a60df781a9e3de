package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/study"
)

// studyLog is a study's file, open for more runs. Several goroutines may add to it.
type studyLog struct {
	plan    study.Plan
	earlier study.Study // what the file held when it was opened
	stderr  io.Writer

	mutex sync.Mutex
	file  *os.File
	added int
}

// openLog reads what a study's file has, and readies its end for more. A file
// that is not a study is refused, and left as it is.
func openLog(ctx context.Context, path string, plan study.Plan, stderr io.Writer) (*studyLog, error) {
	log := &studyLog{plan: plan, stderr: stderr}
	if _, err := os.Stat(path); err == nil && !isStream(path) {
		if err := log.resume(ctx, path); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, badFile(path, err)
	}
	log.file = file
	return log, nil
}

// resume reads an existing file, and mends whatever would spoil a line added to it.
func (l *studyLog) resume(ctx context.Context, path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".jsonl") && fileMatches(path, isSavedResult) {
		return input.Errorf("%s: this file is a saved result, and would no longer open as one; "+
			"choose another name, or end this file's name in .jsonl to make it a study", path)
	}
	damage, err := readStudy(ctx, path, &l.earlier)
	if err != nil {
		return err
	}
	// New lines are in UTF-8, and a file can have only one encoding.
	if fileMatches(path, beginsWith("\xff\xfe", "\xfe\xff")) {
		if err := convertToUTF8(path); err != nil {
			return badFile(path, err)
		}
		fmt.Fprintf(l.stderr, "%s: changed its encoding from UTF-16 to UTF-8.\n", path)
	}
	if err := mendEnd(path, damage.Tail); err != nil {
		return badFile(path, err)
	}
	if damage.Tail > 0 {
		fmt.Fprintf(l.stderr, "%s: removed the last line, which broke off.\n", path)
	}
	return nil
}

// fileMatches reports whether a file can be opened, and passes a test.
func fileMatches(path string, matches func(io.Reader) bool) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return matches(file)
}

func convertToUTF8(path string) error {
	text, err := os.ReadFile(path) // Windows cannot replace a file that is still open.
	if err != nil {
		return err
	}
	return replaceFile(path, transform.NewReader(bytes.NewReader(text), unicode.BOMOverride(transform.Nop)))
}

// mendEnd cuts some bytes off the end of a file, and ends its last line.
func mendEnd(path string, tail int) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	size, err := file.Seek(-int64(tail), io.SeekEnd)
	if err == nil && tail > 0 {
		err = file.Truncate(size)
	}
	if err != nil || size == 0 {
		return err
	}
	var last [1]byte
	if _, err := file.ReadAt(last[:], size-1); err != nil || last[0] == '\n' {
		return err
	}
	_, err = file.WriteString("\n")
	return err
}

// add appends a result in one write, and returns how many it has added.
func (l *studyLog) add(result engine.Result) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	line, err := study.Line(result)
	if err != nil {
		return l.added, err
	}
	line = []byte(l.plan.Stamp(string(line), result.Spec))
	if _, err := l.file.Write(line); err != nil {
		return l.added, rescue(inFile(l.file.Name(), err), line, l.stderr)
	}
	l.added++
	return l.added, nil
}

// readStudy adds a file's results to a pool. It gives up if ctx is cancelled.
func readStudy(ctx context.Context, path string, pool *study.Study) (study.Damage, error) {
	file, err := os.Open(path)
	if err != nil {
		return study.Damage{}, badFile(path, err)
	}
	defer file.Close()
	damage, err := study.Read(file, func(result engine.Result) error { return cmp.Or(ctx.Err(), pool.Add(result)) })
	switch {
	case ctx.Err() != nil:
		return damage, interruption(path + " is as it was")
	case err != nil:
		return damage, badFile(path, err)
	}
	return damage, nil
}
