package markdown

// This file decides where a lesson's links may lead, and brings its images inside it.

import (
	"bytes"
	"encoding/base64"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"engram/engine/input"
)

// mostImageBytes bounds all of a lesson's images together.
const mostImageBytes = 20 << 20

// linkSchemes are those that a link may have. With none, it leads to a file beside the lesson.
var linkSchemes = []string{"", "http", "https", "mailto"}

// resolved returns a destination as the browser will get it, with its escapes and entities undone.
func resolved(destination []byte) string { return string(util.URLEscape(destination, true)) }

// readLink has a link open in a tab of its own, so that the lesson stays. One that could run a
// script, or that leads nowhere, becomes text.
func (r *reader) readLink(link ast.Node) {
	var address string
	switch link := link.(type) {
	case *ast.Link:
		address = resolved(link.Destination)
	case *ast.AutoLink:
		address = resolved(link.URL(r.source))
		link.AppendChild(link, ast.NewString(link.Label(r.source))) // It shows only if the link is undone.
	}
	parsed, err := url.Parse(address)
	switch {
	case err != nil || !slices.Contains(linkSchemes, parsed.Scheme):
		r.warnAt(link, "the link to %s is shown as text, since it is no address of the web or of mail", input.Quote(address))
		unwrap(link)
	case strings.HasPrefix(address, "#") && !strings.Contains(address, "="):
		r.warnAt(link, "the link to %s is shown as text, since a lesson has no anchors", input.Quote(address))
		unwrap(link)
	default:
		if link.Kind() == ast.KindAutoLink {
			link.RemoveChildren(link)
		}
		openElsewhere(link)
	}
}

func openElsewhere(link ast.Node) {
	link.SetAttributeString("target", "_blank")
	link.SetAttributeString("rel", "noopener noreferrer")
}

// unwrap puts a node's children in its place.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}

var (
	onTheWeb    = regexp.MustCompile(`^(?i)(https?:)?//`)
	inlineImage = regexp.MustCompile(`^data:image/(png|jpeg|gif|webp|svg\+xml);base64,`)
)

// readImage puts an image's file into the lesson. One on the web becomes a link, since a lesson
// asks the network for nothing.
func (r *reader) readImage(image *ast.Image) error {
	address := resolved(image.Destination)
	switch {
	case inlineImage.MatchString(address):
		return r.addImage(image, address)
	case onTheWeb.MatchString(address):
		r.warnAt(image, "the image %s is on the web, so it is shown as a link; save it beside the lesson, and give its file's name",
			input.Quote(address))
		replaceByLink(image)
		return nil
	case r.ReadImage == nil:
		return r.errorAt(image, "this lesson cannot have images")
	}
	name, err := url.PathUnescape(address)
	if err != nil {
		name = address
	}
	name = strings.ReplaceAll(name, `\`, "/") // as it is typed on Windows
	file, err := r.ReadImage(name)
	if err != nil {
		return r.errorAt(image, "%v", err)
	}
	mediaType := imageType(name, file)
	if mediaType == "" {
		return r.errorAt(image, "%s is not a PNG, JPEG, GIF, WebP or SVG image", input.Quote(name))
	}
	return r.addImage(image, "data:"+mediaType+";base64,"+base64.StdEncoding.EncodeToString(file))
}

// addImage keeps an image's data address, and leaves its number in the text.
func (r *reader) addImage(image *ast.Image, data string) error {
	r.imageBytes += base64.StdEncoding.DecodedLen(len(data))
	if r.imageBytes > mostImageBytes {
		return r.errorAt(image, "the images pass the limit of %d MB in all; make them smaller", mostImageBytes>>20)
	}
	image.Destination = nil
	image.SetAttributeString("data-image", strconv.Itoa(len(r.images)))
	r.images = append(r.images, data)
	return nil
}

// imageType returns the media type of a file, or "" unless it is an image that every browser shows.
func imageType(name string, file []byte) string {
	if strings.EqualFold(path.Ext(name), ".svg") && bytes.Contains(file, []byte("<svg")) {
		return "image/svg+xml"
	}
	mediaType := http.DetectContentType(file)
	if !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, mediaType) {
		return ""
	}
	return mediaType
}

// replaceByLink shows an image's description, as a link to it unless it is within a link already.
func replaceByLink(image *ast.Image) {
	if !image.HasChildren() {
		image.AppendChild(image, ast.NewString(image.Destination))
	}
	parent := image.Parent()
	if parent.Kind() != ast.KindLink {
		link := ast.NewLink()
		link.Destination = image.Destination
		openElsewhere(link)
		parent.ReplaceChild(parent, image, link)
		link.AppendChild(link, image)
	}
	unwrap(image)
}
