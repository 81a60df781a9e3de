package shell

import (
	"maps"

	"engram/wasm/internal/app"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/share"
)

// publicKey is where the address of a public copy is stored.
const publicKey = "engram.public.1"

// sending is what Share, Embed and Challenge have in common.
type sending struct {
	app          *app.App
	public       string // the address of a public copy, as typed
	settingsOnly bool   // the visitor chose the settings without the model
	offer        share.Offer
}

// begin rewinds a replay that is playing, so that the link stands still and plays from the start.
func (s *sending) begin() {
	if s.public == "" {
		s.public = s.app.Device().Local().Get(publicKey)
	}
	s.settingsOnly = false
	current, _ := s.app.Current()
	if b := current.Bench(); b != nil {
		_, s.settingsOnly = b.Lab.ExampleDiffers()
		if b.Lab.Playing && !b.Lab.Busy() {
			b.Lab.Seek(0)
		}
	}
}

func (s *sending) sharer() screen.Sharer {
	current, _ := s.app.Current()
	return current.(screen.Sharer) // A dialog closes when the screen changes.
}

// address brings the offer up to date, and returns its link with some options.
func (s *sending) address(options screen.Options) (site, fragment string) {
	site = s.site()
	s.offer = s.sharer().Offer(share.Wish{Site: site, SettingsOnly: s.settingsOnly})
	options = maps.Clone(options)
	if !s.offer.Runs {
		delete(options, "autorun")
		delete(options, "pace")
	}
	return site, s.offer.Fragment(options)
}

// site returns where links lead.
func (s *sending) site() string {
	if public, err := share.Public(s.public); err == nil && s.local() {
		return public
	}
	return share.Site(s.app.Device().Address())
}

func (s *sending) local() bool { return share.IsLocal(share.Site(s.app.Device().Address())) }

func (s *sending) setPublic(typed string) {
	s.public = typed
	s.app.Device().Local().Set(publicKey, typed)
}

func (s *sending) publicFault() string {
	if _, err := share.Public(s.public); err != nil && s.public != "" {
		return err.Error()
	}
	return ""
}

func (s *sending) saveFile() {
	if s.offer.SaveFile != nil {
		s.offer.SaveFile()
	}
}

// LinkChoice chooses between a link to the model and one to the settings.
type LinkChoice struct{ Sending *sending }

// PublicAddress takes the address of a public copy, where this one is local.
type PublicAddress struct{ Sending *sending }
