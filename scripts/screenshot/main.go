// Command screenshot opens dist/site in Chromium, takes some steps and saves a
// picture, as in
//
//	go run ./scripts/screenshot -o maze.png task=t-maze-signal\&autorun=1 size:1280x720 state:done wait:1s choose:#position=36 wait:1s
//
// The first argument is the address's fragment. Each further one is a step:
// click:SELECTOR, fill:SELECTOR=TEXT, choose:SELECTOR=VALUE, drop:FILE,
// state:STATE, await:EXPRESSION, print:EXPRESSION, wait:DURATION, size:WIDTHxHEIGHT,
// scheme:dark, shot:FILE or save:SELECTOR=FILE, which keeps what a click downloads. With
// -webkit it opens WebKit instead, where theme=dark in the fragment stands in for scheme:dark.
package main

import (
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"engram/scripts/drive"
)

func main() {
	log.SetFlags(0)
	out := flag.String("o", "screenshot.png", "the picture to write")
	whole := flag.Bool("whole", false, "take the whole page, and not just the viewport")
	patience := flag.Duration("patience", 30*time.Second, "how long a step may wait")
	webKit := flag.Bool("webkit", false, "use WebKit, and not Chromium")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: screenshot [-o FILE] [-whole] [-webkit] FRAGMENT [STEP...]")
	}
	var tab *drive.Tab
	if *webKit {
		tab = drive.NewWebKitTab(drive.Panicker{})
		defer tab.Close()
	} else {
		browser, err := drive.Launch()
		if err != nil {
			log.Fatal(err)
		}
		defer browser.Close()
		tab = browser.NewTab(drive.Panicker{})
	}
	server := httptest.NewServer(http.FileServer(http.Dir("dist/site")))
	defer server.Close()

	tab.Patience = *patience
	tab.Visit(server.URL + "/#" + flag.Arg(0))
	for _, step := range append(flag.Args()[1:], "shot:"+*out) {
		if err := takeStep(tab, step, *whole); err != nil {
			log.Panicf("%s: %v", step, err)
		}
	}
	for _, fault := range tab.Faults() {
		log.Print("console: ", fault)
	}
}

// takeStep takes one step, written as VERB:ARGUMENT.
func takeStep(tab *drive.Tab, step string, whole bool) error {
	verb, rest, _ := strings.Cut(step, ":")
	selector, value, _ := strings.Cut(rest, "=")
	switch verb {
	case "click":
		tab.Click(rest)
	case "fill":
		tab.Fill(selector, value)
	case "choose":
		tab.Choose(selector, value)
	case "drop":
		text, err := os.ReadFile(rest)
		tab.Drop(filepath.Base(rest), string(text))
		return err
	case "state":
		tab.AwaitState(rest)
	case "await":
		tab.Await(rest)
	case "print":
		fmt.Println(drive.Eval[any](tab, rest))
	case "wait":
		duration, err := time.ParseDuration(rest)
		time.Sleep(duration)
		return err
	case "size":
		var width, height int
		_, err := fmt.Sscanf(rest, "%dx%d", &width, &height)
		tab.Resize(width, height)
		return err
	case "scheme":
		tab.Prefer("prefers-color-scheme", rest)
	case "save":
		_, file := tab.Download(selector)
		return os.WriteFile(value, []byte(file), 0o644)
	case "shot":
		time.Sleep(time.Second) // Let the page finish its last render, and draw its figures.
		return os.WriteFile(rest, tab.Screenshot(whole), 0o644)
	default:
		return fmt.Errorf("unknown step %q", verb)
	}
	return nil
}
