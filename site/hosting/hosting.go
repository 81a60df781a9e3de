// Package hosting serves the built site over HTTP, compressed, and with the headers that let a
// browser keep its files and its compiled programs. docs/embedding.md lists those headers.
package hosting

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// mediaTypes gives those of the site's files, by ending. Package mime would ask the system, and
// some Windows machines call a script plain text. Any other file is known by its first bytes.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
}

// hashedName matches the name of a file that has the hash of its content in it.
var hashedName = regexp.MustCompile(`-[0-9a-f]{10}\.\w+$`)

// A form is one way to send a file.
type form struct {
	content             []byte
	mediaType, encoding string
	tag                 string // the ETag
}

func newForm(content []byte, mediaType, encoding string) form {
	hash := sha256.Sum256(content)
	return form{content, mediaType, encoding, fmt.Sprintf(`"%x%s"`, hash[:10], encoding)}
}

// A file has a form for the clients that can unpack gzip, and one for the others.
type file struct{ plain, gzipped form }

// Handler serves the files of a site, which must not change meanwhile.
func Handler(site fs.FS) (http.Handler, error) {
	entries, err := fs.ReadDir(site, ".")
	if err != nil {
		return nil, err
	}
	// Each file is compressed once, when it is first asked for.
	files := map[string]func() (file, error){}
	for _, entry := range entries {
		files[entry.Name()] = sync.OnceValues(func() (file, error) { return readFile(site, entry.Name()) })
	}

	routes := http.NewServeMux()
	routes.HandleFunc("GET /{name...}", func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(r.PathValue("name"), "index.html")
		read, found := files[name]
		if !found {
			http.NotFound(w, r)
			return
		}
		f, err := read()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		f.serve(w, r, name)
	})
	return routes, nil
}

func readFile(site fs.FS, name string) (file, error) {
	content, err := fs.ReadFile(site, name)
	if err != nil {
		return file{}, err
	}
	ending := path.Ext(name)
	if ending == ".bin" {
		// A program is gzipped already. The browser unpacks it if it can, and otherwise site/js/download.js does.
		return file{newForm(content, "application/gzip", ""), newForm(content, "application/wasm", "gzip")}, nil
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content) // Writing to a bytes.Buffer never fails.
	_ = packer.Close()
	mediaType := cmp.Or(mediaTypes[ending], http.DetectContentType(content))
	return file{newForm(content, mediaType, ""), newForm(packed.Bytes(), mediaType, "gzip")}, nil
}

func (f file) serve(w http.ResponseWriter, r *http.Request, name string) {
	header := w.Header()
	chosen := f.plain
	if acceptsGzip(r) {
		chosen = f.gzipped
		header.Set("Content-Encoding", chosen.encoding)
	}
	header.Set("Vary", "Accept-Encoding")
	header.Set("Content-Type", chosen.mediaType)
	header.Set("ETag", chosen.tag)
	if hashedName.MatchString(name) {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		header.Set("Cache-Control", "no-cache") // The browser asks at each visit whether its copy still holds.
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(chosen.content))
}

// acceptsGzip reports whether a request's Accept-Encoding names gzip, with a weight other than 0.
func acceptsGzip(r *http.Request) bool {
	accepted := strings.ToLower(strings.Join(r.Header.Values("Accept-Encoding"), ","))
	for choice := range strings.SplitSeq(strings.ReplaceAll(accepted, " ", ""), ",") {
		if encoding, weight, _ := strings.Cut(choice, ";q="); encoding == "gzip" {
			share, _ := strconv.ParseFloat(cmp.Or(weight, "1"), 64) // A malformed weight counts as 0.
			return share > 0
		}
	}
	return false
}
