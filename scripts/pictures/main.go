// Command pictures makes the README's film and the picture of the site's card, from dist/site in
// Chromium. ./build.sh pictures runs it. Both show the search that the page starts when no key is
// changed, so no seed is picked. The lettering is in the machine's own typeface.
package main

import (
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"engram/scripts/drive"
)

const (
	search   = "task=t-maze-signal&autorun=1&theme=light"
	filmFile = "docs/film.gif"
	cardFile = "site/card.png"
	// cardStep is a moment at which the population is spread along the longest corridors.
	cardStep = "24"
)

// cardPage lays the card out. Its verbs take the site's icon and a still, in base64.
//
//go:embed card.html
var cardPage string

func main() {
	log.SetFlags(0)
	if err := makePictures(); err != nil {
		log.Fatal(err)
	}
}

func makePictures() error {
	icon, err := os.ReadFile("site/icon.svg")
	if err != nil {
		return err
	}
	browser, err := drive.Launch()
	if err != nil {
		return err
	}
	defer browser.Close()
	server := httptest.NewServer(http.FileServer(http.Dir("dist/site")))
	defer server.Close()

	tab := browser.NewTab(drive.Panicker{})
	tab.Prefer("prefers-reduced-motion", "reduce") // Nothing plays, so the still does not depend on timing.
	tab.Visit(server.URL + "/#" + search)
	tab.AwaitState("done")
	tab.AwaitText("#origin", "Trained here")
	tab.Click("#share")
	_, film := tab.Download("#share-save-film")
	tab.Choose("#position", cardStep)
	tab.Click("#share")
	_, still := tab.Download("#share-save-still")

	encode := base64.StdEncoding.EncodeToString
	tab.Resize(1200, 630)
	tab.Load("about:blank")
	tab.Run("document.write(" + drive.Quote(fmt.Sprintf(cardPage, encode(icon), encode([]byte(still)))) + ")")
	tab.Await("Array.from(document.images).every(image => image.complete)")
	return errors.Join(os.WriteFile(filmFile, []byte(film), 0o644), os.WriteFile(cardFile, tab.Screenshot(false), 0o644))
}
