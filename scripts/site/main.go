// Command site assembles the playground from index.html, site/ and the three
// compiled programs: as a folder for any static host, and as a single file.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"text/template"

	"engram/engine"
	"engram/site/medians"
)

const singleFile, noticesFile = "engram.html", "NOTICES.txt"

// parts is what the playground is made of.
type parts struct {
	page, worker, canvas []byte // gzipped wasm
	laterStyle           string
	style, boot, runtime string
	workerScript, icon   string
	film, notices        string
	shelves              []shelf
	address              string // where the site will be, or ""
}

// shell holds the values that fill the template index.html.
type shell struct {
	Version, Film, Download                      string
	Head                                         string // elements
	Icon, Runtime, Page, Worker, Script, Notices string // addresses
	Style, Canvas                                string // addresses
	Medians                                      string // the address of what is downloaded only on demand
	Bytes                                        int    // of the two programs that a search needs, unpacked
	Shelves                                      []shelf
}

func main() {
	log.SetFlags(0)
	var from sources
	flag.StringVar(&from.programs, "programs", "", "the folder with page.wasm, worker.wasm, canvas.wasm and "+noticesFile)
	flag.StringVar(&from.goScript, "go", "", "the toolchain's wasm_exec.js")
	flag.StringVar(&from.vuguScript, "vugu", "", "Vugu's renderer-js-script.js")
	out := flag.String("out", "dist", "where to write site/ and "+singleFile)
	address := flag.String("address", "", "where the site will be, for the card that a chat shows beside a link")
	flag.Parse()

	p, err := from.gather()
	if err == nil {
		p.address = *address
		err = p.write(*out)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// write writes the folder site and the single file into a folder.
func (p parts) write(out string) error {
	folder := filepath.Join(out, "site")
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	files := map[string][]byte{}

	// A hash in each name keeps a cached file of one release from meeting those of another.
	named := func(name, ending string, content []byte) string {
		hash := sha256.Sum256(content)
		name = fmt.Sprintf("%s-%x.%s", name, hash[:5], ending)
		files[filepath.Join(folder, name)] = content
		return name
	}
	card, err := linkCard(p.address, named)
	if err != nil {
		return err
	}
	// The programs end in .bin, since some hosts would unpack a .gz on the way.
	hosted, err := p.render(shell{
		Head: card + fmt.Sprintf(`<link rel="stylesheet" href="%s"><script src="%s"></script>`,
			named("style", "css", []byte(p.style)), named("boot", "js", []byte(p.boot))),
		Runtime:  named("runtime", "js", []byte(p.runtime)),
		Icon:     named("icon", "svg", []byte(p.icon)),
		Script:   named("worker", "js", []byte(p.workerScript)),
		Page:     named("page", "bin", p.page),
		Worker:   named("worker", "bin", p.worker),
		Canvas:   named("canvas", "bin", p.canvas),
		Style:    named("screens", "css", []byte(p.laterStyle)),
		Medians:  named("medians", "json", medians.File()),
		Download: singleFile,
		Notices:  noticesFile,
	})
	if err != nil {
		return err
	}
	single, err := p.render(shell{
		Head:    "<style>" + p.style + "</style><script>" + p.boot + "</script>",
		Runtime: dataURL("text/javascript", []byte(p.runtime)),
		Icon:    dataURL("image/svg+xml", []byte(p.icon)),
		Script:  dataURL("text/javascript", []byte(p.workerScript)),
		Page:    dataURL("application/gzip", p.page),
		Worker:  dataURL("application/gzip", p.worker),
		Canvas:  dataURL("application/gzip", p.canvas),
		Style:   dataURL("text/css;charset=utf-8", []byte(p.laterStyle)),
		Medians: dataURL("application/json", medians.File()),
		Notices: dataURL("text/plain", []byte(p.notices)),
	})
	if err != nil {
		return err
	}
	files[filepath.Join(folder, noticesFile)] = []byte(p.notices)
	files[filepath.Join(folder, "index.html")] = hosted
	files[filepath.Join(folder, singleFile)] = single
	files[filepath.Join(out, singleFile)] = single
	for name, content := range files {
		if err := os.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// render fills index.html. The caller sets the fields that differ between the folder and the single file.
func (p parts) render(s shell) ([]byte, error) {
	text, err := os.ReadFile("index.html")
	if err != nil {
		return nil, err
	}
	index, err := template.New("index.html").Parse(string(text))
	if err != nil {
		return nil, err
	}
	s.Version = engine.Version
	s.Film = p.film
	s.Shelves = p.shelves
	s.Bytes = unpackedSize(p.page) + unpackedSize(p.worker)
	var page bytes.Buffer
	err = index.Execute(&page, s)
	return page.Bytes(), err
}

func dataURL(mediaType string, content []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content)
}
