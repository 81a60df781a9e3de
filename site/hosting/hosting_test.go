package hosting_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"engram/site/hosting"
)

const (
	script  = "boot-0123456789.js"
	program = "page-abcdef0123.bin"
)

var scriptText = strings.Repeat("let a = 1;\n", 100)

// release returns a server of a small site whose index has some text.
func release(t *testing.T, index string) http.Handler {
	t.Helper()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte("\x00asm"))
	_ = packer.Close()
	handler, err := hosting.Handler(fstest.MapFS{
		"index.html": {Data: []byte(index)}, script: {Data: []byte(scriptText)}, program: {Data: packed.Bytes()},
	})
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

// get makes a request whose headers are given as names and values in turn.
func get(server http.Handler, path string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, "/"+path, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	answer := httptest.NewRecorder()
	server.ServeHTTP(answer, request)
	return answer
}

func unpack(t *testing.T, packed io.Reader) string {
	t.Helper()
	unpacker, err := gzip.NewReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unpacker)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestOnlyAClientThatAcceptsGzipGetsIt(t *testing.T) {
	server := release(t, "Hello")
	for accepted, wantsGzip := range map[string]bool{
		"gzip, deflate, br, zstd": true, "br;q=1.0, GZIP; q=0.5": true,
		"": false, "identity": false, "br": false, "gzip;q=0": false, "gzip; q=0.000, br": false,
	} {
		answer := get(server, script, "Accept-Encoding", accepted)
		if (answer.Header().Get("Content-Encoding") == "gzip") != wantsGzip || answer.Header().Get("Vary") != "Accept-Encoding" {
			t.Fatalf("for %q the headers are %v", accepted, answer.Header())
		}
		text := answer.Body.String()
		if wantsGzip {
			text = unpack(t, answer.Body)
		}
		if text != scriptText || answer.Header().Get("Content-Type") != "text/javascript; charset=utf-8" {
			t.Errorf("for %q the script is %.30q, with %v", accepted, text, answer.Header())
		}
	}
}

func TestAProgramIsCalledWasmOnlyIfTheClientWillUnpackIt(t *testing.T) {
	server := release(t, "Hello")
	for accepted, want := range map[string]string{"gzip": "application/wasm gzip", "identity": "application/gzip "} {
		answer := get(server, program, "Accept-Encoding", accepted)
		if got := answer.Header().Get("Content-Type") + " " + answer.Header().Get("Content-Encoding"); got != want {
			t.Errorf("for %s: %q, want %q", accepted, got, want)
		}
		if code := unpack(t, answer.Body); code != "\x00asm" {
			t.Errorf("for %s the program is %q", accepted, code)
		}
	}
}

func TestABrowserKeepsHashedFilesAndAsksAboutTheIndex(t *testing.T) {
	server := release(t, "Old")
	for path, want := range map[string]string{
		"": "no-cache", "index.html": "no-cache", "?preview": "no-cache",
		script: "public, max-age=31536000, immutable", program: "public, max-age=31536000, immutable",
	} {
		if got := get(server, path).Header().Get("Cache-Control"); got != want {
			t.Errorf("/%s has Cache-Control %q, want %q", path, got, want)
		}
	}

	tag := get(server, "").Header().Get("ETag")
	if answer := get(release(t, "Old"), "", "If-None-Match", tag); answer.Code != http.StatusNotModified {
		t.Errorf("after a restart, the same index gives %d", answer.Code)
	}
	if answer := get(release(t, "New"), "", "If-None-Match", tag); answer.Body.String() != "New" {
		t.Errorf("after an update, the index is %q", answer.Body)
	}
	if get(server, program).Header().Get("ETag") == get(server, program, "Accept-Encoding", "gzip").Header().Get("ETag") {
		t.Error("the two forms of a program have one ETag")
	}
}

func TestAFileOfAnotherReleaseIsMissingAndNotKept(t *testing.T) {
	answer := get(release(t, "New"), "page-0000000000.bin")
	if answer.Code != http.StatusNotFound || answer.Header().Get("Cache-Control") != "" {
		t.Errorf("%d, with %v", answer.Code, answer.Header())
	}
}
