// Package share works out the links and embed code that a visitor takes away.
package share

import (
	"errors"
	"fmt"
	"html"
	"maps"
	"net/netip"
	"net/url"
	"strings"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/tasks/cart"
	"engram/wasm/internal/lab"
)

// LongestLink is what mail programs, chats and course platforms reliably pass on.
const LongestLink = 2000

// Settings returns the link that runs the lab's settings. It has a digest to
// check if the run that they make has been seen to its end.
func Settings(l *lab.Lab) engine.Link {
	link := engine.Link{Spec: l.Spec}
	if l.Shown != nil && l.Shown.Origin == lab.Example && l.Spec.Task().Family == cart.Family {
		link.Scene = l.Scene // its reader is shown the same example
	}
	runs := []*engine.Result{l.Result}
	if l.Shown != nil {
		runs = append(runs, l.Shown.Run)
	}
	for _, run := range runs {
		if run != nil && run.Stop != method.StopInterrupted && maps.Equal(run.Spec.Keys(), l.Spec.Keys()) {
			link.Digest = run.Digest
			break
		}
	}
	return link
}

// Model returns the link that plays the model on show, in its scene. A replay
// that was paused on the way opens at that step. It lacks a model that may not leave.
func Model(l *lab.Lab) (link engine.Link, found bool) {
	if l.Shown == nil {
		return link, false
	}
	link = engine.Link{Spec: l.Shown.Spec, Model: l.Shown.Model, Scene: l.Scene}
	if l.Shown.Result != nil {
		link.Digest = l.Shown.Result.Digest
	}
	if l.Frame() < l.LastFrame() {
		link.Step = l.Frame()
	}
	return link.Public(), true
}

// Site returns an address without its fragment.
func Site(address string) string {
	site, _, _ := strings.Cut(strings.TrimSpace(address), "#")
	return site
}

// Public checks the address of a copy of Engram as a visitor typed it, and
// returns it ready for a fragment.
func Public(typed string) (string, error) {
	if typed = Site(typed); !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	site, err := url.Parse(typed)
	if err != nil || site.Scheme != "https" && site.Scheme != "http" || site.Hostname() == "" {
		return "", errors.New("this is not a web address like https://example.org/engram/")
	}
	return site.String(), nil
}

// IsLocal reports whether an address works only on this computer or its network.
func IsLocal(address string) bool {
	site, err := url.Parse(address)
	if err != nil || site.Scheme != "https" && site.Scheme != "http" {
		return true
	}
	host := strings.ToLower(site.Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsPrivate() || !ip.IsGlobalUnicast()
	}
	return !strings.Contains(host, ".") || strings.HasSuffix(host, ".localhost") || strings.HasSuffix(host, ".local")
}

// fitter sizes each frame to the height that it reports.
const fitter = `<script>addEventListener("message", e => { if (e.data?.engram === 1 && e.data.type === "resize") ` +
	`for (const f of document.querySelectorAll("iframe")) if (f.contentWindow === e.source) f.height = e.data.height })</script>`

// Frame returns the HTML that embeds an address. With fits, a script follows
// that keeps the frame as high as its content.
func Frame(address, title string, height int, fits bool) string {
	code := fmt.Sprintf(`<iframe src="%s" title="%s" width="100%%" height="%d" style="border:0" loading="lazy" allow="clipboard-write"></iframe>`,
		html.EscapeString(address), html.EscapeString(title), height)
	if fits {
		code += "\n" + fitter
	}
	return code
}
