package share

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
)

// Site returns an address without its fragment.
func Site(address string) string {
	site, _, _ := strings.Cut(strings.TrimSpace(address), "#")
	return site
}

// Public checks the address of a copy of Engram as a visitor typed it, and
// returns it ready for a fragment.
func Public(typed string) (string, error) {
	typed = Site(typed)
	if !strings.Contains(typed, "://") {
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
