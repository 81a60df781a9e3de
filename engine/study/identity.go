package study

import (
	"crypto/sha256"
	"encoding/hex"

	"engram/engine"
)

// RunID is the same for two runs exactly when they have the same release and spec.
func RunID(version string, spec engine.Spec) string {
	return settingID(version, spec) + " " + spec.Get("seed")
}

// settingID is the same for the runs of one release that differ only in their seeds.
func settingID(version string, spec engine.Spec) string {
	keys := spec.Keys()
	delete(keys, "seed")
	return version + " " + engine.JoinLink(keys, nil)
}

// shortHash names a text by some hexadecimal digits, at most 64.
func shortHash(text string, digits int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:digits]
}
