package main

import (
	"fmt"
	"io"
	"os"
	"sync"

	"engram/engine"
	"engram/engine/study"
)

// studyLog is a study's file, open for more runs.
type studyLog struct {
	file    *os.File
	plan    study.Plan
	earlier study.Study // what it held when opened

	mutex sync.Mutex
	added int
}

// openLog reads what a study's file has, and readies its end for more. A file
// that is not a study is refused, and left as it is.
func openLog(path string, plan study.Plan, stderr io.Writer) (*studyLog, error) {
	log := &studyLog{plan: plan}
	if info, err := os.Stat(path); err == nil && !isStream(info) {
		damage, err := readStudy(path, &log.earlier)
		if err != nil {
			return nil, err
		}
		if err := mendEnd(path, damage.Tail); err != nil {
			return nil, badFile(path, err)
		}
		if damage.Tail > 0 {
			fmt.Fprintf(stderr, "%s: removed the last line, which broke off.\n", path)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, badFile(path, err)
	}
	log.file = file
	return log, nil
}

// mendEnd cuts off a file's tail, and ends its last line.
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
	if _, err = file.ReadAt(last[:], size-1); err == nil && last[0] != '\n' {
		_, err = file.WriteString("\n")
	}
	return err
}

// add appends a result in one write, and returns how many it has added.
func (l *studyLog) add(result engine.Result) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	line, err := study.Line(result)
	if err == nil {
		_, err = l.file.WriteString(l.plan.Stamp(string(line), result.Spec))
	}
	if err == nil {
		l.added++
	}
	return l.added, inFile(l.file.Name(), err)
}

// readStudy adds a file's results to a pool.
func readStudy(path string, pool *study.Study) (study.Damage, error) {
	file, err := os.Open(path)
	if err != nil {
		return study.Damage{}, badFile(path, err)
	}
	defer file.Close()
	damage, err := study.Read(file, pool.Add)
	if err != nil {
		return damage, badFile(path, err)
	}
	return damage, nil
}
