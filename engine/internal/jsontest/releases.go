package jsontest

import (
	"path"
	"testing"
)

// EachRelease runs a subtest for each release whose files are frozen. testdata is the path
// of engine/testdata, and the subtest gets that of the release's folder, with a final slash.
// The README in each folder describes its files. If a test fails, mend the code and not the file.
func EachRelease(t *testing.T, testdata string, test func(t *testing.T, folder string)) {
	t.Helper()
	for _, name := range []string{"format1", "release-0.2.0"} {
		t.Run(name, func(t *testing.T) { test(t, path.Join(testdata, name)+"/") })
	}
}
