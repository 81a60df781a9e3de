package share

import (
	"fmt"
	"html"
)

// fitter sizes each frame to the height that it reports.
const fitter = `<script>addEventListener("message", e => { if (e.data?.engram === 1 && e.data.type === "resize") ` +
	`for (const f of document.querySelectorAll("iframe")) if (f.contentWindow === e.source) f.height = e.data.height })</script>`

// Frame returns the HTML that embeds an address. With fits, a script follows
// that keeps the frame as high as its content.
func Frame(address, title string, height int, fits bool) string {
	const tag = `<iframe src="%s" title="%s" width="100%%" height="%d" style="border:0" loading="lazy" ` +
		`allow="clipboard-write"></iframe>`
	code := fmt.Sprintf(tag, html.EscapeString(address), html.EscapeString(title), height)
	if fits {
		code += "\n" + fitter
	}
	return code
}
