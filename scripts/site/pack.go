package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
)

// packed returns a program gzipped. That takes seconds, so the result is kept
// beside the program, with the program's hash as its comment.
func packed(path string) ([]byte, error) {
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	hash := fmt.Sprintf("%x", sha256.Sum256(program))
	if kept, err := os.ReadFile(path + ".gz"); err == nil && gzipComment(kept) == hash {
		return kept, nil
	}
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // The level is valid.
	w.Comment = hash
	_, _ = w.Write(program) // Writing to a bytes.Buffer never fails.
	_ = w.Close()
	return out.Bytes(), os.WriteFile(path+".gz", out.Bytes(), 0o644)
}

// gzipComment returns the comment in a gzip file's header, or nothing if it is not gzip.
func gzipComment(file []byte) string {
	r, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return ""
	}
	return r.Comment
}

// unpackedSize returns the size of a gzip file's content, which its last four bytes give.
func unpackedSize(file []byte) int { return int(binary.LittleEndian.Uint32(file[len(file)-4:])) }
