package shell

import (
	"engram/chart"
	"engram/wasm/internal/app"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/pictures"
	"engram/wasm/internal/screen"
)

// Share offers a link, its QR code and the matching command.
type Share struct {
	*sending
	link         string
	large        bool
	pictures     pictures.Buttons
	setChallenge func()
}

// begin notes the moment on show for a still, so it must come before the replay is rewound.
func (c *Share) begin() {
	c.large = false
	c.pictures = pictures.Buttons{}
	current, _ := c.app.Current()
	if b := current.Bench(); b != nil {
		c.pictures = pictures.AtThisMoment(b.Env)
	}
}

func (c *Share) update() {
	site, fragment := c.address(screen.Options{"autorun": "1"})
	c.link = site + "#" + fragment
}

func (c *Share) drawCode(width float64) *chart.SVG { return figure.QR(c.link, width) }

// Open offers a file and the recent runs.
type Open struct {
	app   *app.App
	lasts bool // the recent runs outlast the page
}

func (c *Open) begin() {
	c.app.Recent.Refresh()
	c.lasts = c.app.Recent.Lasts()
}
