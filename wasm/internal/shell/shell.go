// Package shell is the root component: the toolbar, messages, the dialogs, and the screen
// on show. The header is in index.html, so that it shows before any program has loaded.
package shell

import (
	"fmt"

	"github.com/vugu/vugu"

	"engram/wasm/internal/app"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/share"
)

// The dialogs.
const (
	openDialog  = "open"
	shareDialog = "share"
	embedDialog = "embed"
	// challengeDialog is for a task's screen, and Share leads to it.
	challengeDialog = "challenge"
)

// Shell is the component.
type Shell struct {
	App       *app.App
	Embed     Embed
	Challenge Challenge

	sending sending
	share   Share
	open    Open
}

// New returns the shell of a page.
func New(a *app.App) *Shell {
	s := &Shell{App: a, sending: sending{app: a}}
	s.share.sending = &s.sending
	s.Embed.sending = &s.sending
	s.Challenge.sending = &s.sending
	s.share.setChallenge = func() { s.OpenDialog(challengeDialog) }
	s.open.app = a
	a.OpenShare = func() { s.OpenDialog(shareDialog) }
	return s
}

// Update brings the page up to date, and then the dialog that is open.
func (c *Shell) Update() {
	c.App.Update()
	c.Embed.Preview = ""
	switch c.App.Dialog {
	case shareDialog:
		c.share.update()
	case embedDialog:
		c.Embed.update()
	case challengeDialog:
		c.Challenge.update()
	}
}

func (c *Shell) screen() screen.Screen {
	current, _ := c.App.Current()
	return current
}

func (c *Shell) embedded() bool {
	_, visit := c.App.Current()
	return visit.Options.Embedded()
}

func (c *Shell) shares() bool {
	_, ok := c.screen().(screen.Sharer)
	return ok
}

// lab returns that of the task's screen, or nil if another screen is on show.
func (c *Shell) lab() *lab.Lab {
	if c.App.ScreenName() != screen.Task {
		return nil
	}
	return c.screen().Bench().Lab
}

func (c *Shell) save() {
	if l := c.lab(); l != nil {
		share.Files{Lab: l, Device: c.App.Device()}.SaveResult()
	}
}

// offersOtherData reports whether the alert has the button that the hidden data panel would have.
func (c *Shell) offersOtherData() bool {
	l := c.lab()
	return l != nil && !c.screen().Bench().Shows(panel.Tools) && l.NeedsData() && l.MayUseOtherData()
}

func (c *Shell) useOtherData() {
	if c.offersOtherData() {
		c.lab().UseOtherData()
	}
}

func (c *Shell) question() string {
	const megabyte, gigabyte = 1 << 20, 1 << 30
	memory := fmt.Sprintf("%d00 MB", c.App.Asking/(100*megabyte))
	if c.App.Asking >= gigabyte {
		memory = fmt.Sprintf("%.1f GB", float64(c.App.Asking)/gigabyte)
	}
	return "This link asks for a heavy run, which may need about " + memory + " of memory. That can freeze a small device."
}

// OpenDialog opens one of the dialogs, by its name.
func (c *Shell) OpenDialog(name string) {
	switch {
	case name == openDialog:
		c.open.begin()
	case name == challengeDialog && c.lab() == nil:
		return
	case name == challengeDialog:
		c.sending.begin()
		c.Challenge.begin()
	case c.shares():
		c.share.begin()
		c.sending.begin()
		c.Embed.begin()
	default:
		return
	}
	c.App.Dialog = name
}

func (c *Shell) closeDialog() { c.App.Dialog = "" }

func (c *Shell) dialogTitle() string {
	return map[string]string{
		openDialog: "Open", shareDialog: "Share", embedDialog: "Embed in a page", challengeDialog: "Set a challenge",
	}[c.App.Dialog]
}

func (c *Shell) dialog() vugu.Builder {
	return map[string]vugu.Builder{
		openDialog: &c.open, shareDialog: &c.share, embedDialog: &c.Embed, challengeDialog: &c.Challenge,
	}[c.App.Dialog]
}
