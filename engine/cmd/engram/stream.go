package main

import (
	"errors"
	"os"
	"path/filepath"
)

// isStream reports whether a path leads to something that is added to and never
// replaced: a pipe, a device, or a descriptor that the shell has opened. The file
// behind /dev/stdout may be a plain one, but the shell's > or >> has settled its fate.
func isStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	return !info.Mode().IsRegular() || descriptorOf(path) != ""
}

// descriptorOf returns the number of the open descriptor that a path names, such as
// "1" for /dev/stdout. It returns "" for any other path.
func descriptorOf(path string) string {
	const mostLinks = 40 // as many as Linux follows
	for range mostLinks {
		if sameFile(filepath.Dir(path), "/dev/fd") {
			return filepath.Base(path)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return ""
}

// writeToStream adds text to what a stream has had so far.
func writeToStream(path string, text []byte) error {
	// Opened anew, these two would have a position of their own in a plain file,
	// and what the command prints next would overwrite the text.
	standard := map[string]*os.File{"1": os.Stdout, "2": os.Stderr}
	if file, ok := standard[descriptorOf(path)]; ok {
		_, err := file.Write(text)
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}
