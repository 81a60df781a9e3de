package ui

import (
	"engram/wasm/internal/browser"
	"engram/wasm/ui/share"
)

// LinkChoice chooses between a link to the model and one to the settings, and
// takes a public address where this one is local.
type LinkChoice struct {
	part
	lack string
}

// Compute implements Vugu's life cycle.
func (c *LinkChoice) Compute() { _, c.lack = c.modelLink() }

// offersFile reports whether the model can go as a file, since it cannot go in the link.
func (c *LinkChoice) offersFile() bool {
	return c.Screen == taskScreen && c.lack != "" && c.canSave() && c.modelCanBeShared()
}

// privacy tells what stays behind of the visitor's series or sequences.
func (c *LinkChoice) privacy() string {
	switch {
	case c.offersFile() && c.Lab.Shown.Spec.Private():
		return "Your data is in neither the link nor the file, so their reader is asked for it. " +
			"But the file has the model, and a model fitted to few values can give them away."
	case c.Screen == taskScreen && c.Lab.Spec.Private() && c.lack == "" && !c.settingsOnly:
		return "Your data is not in the link, so its reader is asked for the same file. " +
			"But the link has the model, and a model fitted to few rows can give them away."
	case c.Screen == taskScreen && c.Lab.Spec.Private(), c.Screen == compareScreen && c.ownRace().Plan.Rows[0].Private():
		return "Your data is never put in a link. Its reader is asked for the same file."
	default:
		return ""
	}
}

func (c *LinkChoice) local() bool { return share.IsLocal(browser.Address()) }
