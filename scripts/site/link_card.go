package main

import (
	"fmt"
	"html"
	"net/url"
	"os"
	"path"
)

// linkCardPicture is made by scripts/pictures.
const linkCardPicture = "site/card.png"

// linkCardTags are Open Graph's. There is no og:url, since some sites would lead there in place of
// the pasted link, and so drop its keys.
const linkCardTags = `<meta property="og:type" content="website">` +
	`<meta property="og:title" content="Engram: neural networks that remember">` +
	`<meta property="og:description" content="Evolve a mouse that remembers its way through a maze, live in your browser.">` +
	`<meta property="og:image" content="%s">` +
	`<meta property="og:image:width" content="1200"><meta property="og:image:height" content="630">` +
	`<meta property="og:image:alt" content="Evolved mice run six mazes to the cheese.">` +
	`<meta name="twitter:card" content="summary_large_image">`

// linkCard returns the elements from which a chat shows a title and a picture beside a link to the site.
// Its picture must have a whole address, so there is no card unless the site's is given. add
// puts a file into the site, and returns its name.
func linkCard(address string, add func(name, ending string, content []byte) string) (string, error) {
	if address == "" {
		return "", nil
	}
	site, err := url.Parse(address)
	if err != nil || site.Scheme != "http" && site.Scheme != "https" || site.Host == "" || site.User != nil {
		return "", fmt.Errorf("the site's address is %q, and must be like https://example.org/engram/", address)
	}
	picture, err := os.ReadFile(linkCardPicture)
	if err != nil {
		return "", err
	}
	folder := url.URL{Scheme: site.Scheme, Host: site.Host, Path: site.Path}
	if path.Ext(folder.Path) == ".html" {
		folder.Path = path.Dir(folder.Path)
	}
	return fmt.Sprintf(linkCardTags, html.EscapeString(folder.JoinPath(add("card", "png", picture)).String())), nil
}
