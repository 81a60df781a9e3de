package engine

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/param"
)

const (
	linkVersion       = 1
	maxLinkBytes      = 1 << 20
	maxLinkModelBytes = 4 << 20 // once unpacked
)

// Link is what an address says: a run, and perhaps its outcome.
type Link struct {
	Spec   Spec
	Model  json.RawMessage // a trained model, or nil
	Scene  Scene           // the case to open
	Step   int             // and the frame
	Digest string          // what the sender got, or ""
	// Page holds the keys that steer the page and not the run, such as autorun
	// and embed, checked and in canonical form.
	Page map[string]string
}

var (
	switches = []string{"0", "1"}
	// pageParams are the keys of Link.Page.
	pageParams = []param.Param{
		{Key: "autorun", Kind: param.Choice, Choices: switches},
		{Key: "pace", Kind: param.Choice, Choices: []string{"watch", "full"}},
		{Key: "workers", Kind: param.Integer, Min: 1, Max: 64},
		{Key: "embed", Kind: param.Choice, Choices: switches},
		{Key: "hide", Kind: param.Text, Max: 500},
		{Key: "lock", Kind: param.Text, Max: 500},
		{Key: "theme", Kind: param.Choice, Choices: []string{"light", "dark"}},
		{Key: "tab", Kind: param.Text, Max: 40},
		{Key: "screen", Kind: param.Text, Max: 40},
		{Key: "lesson", Kind: param.Text, Max: 40},
		{Key: "part", Kind: param.Integer, Min: 1, Max: 100},
	}
)

// SplitLink reads an address, or its fragment alone. It returns the keys that
// steer the page, checked, and all others as they were typed.
func SplitLink(address string) (keys, page map[string]string, err error) {
	if len(address) > maxLinkBytes {
		return nil, nil, input.Errorf("the link is longer than the limit of %s characters", display.Count(maxLinkBytes))
	}
	if _, fragment, found := strings.Cut(address, "#"); found {
		address = fragment
	}
	if keys, err = decodePairs(strings.TrimSpace(address)); err != nil {
		return nil, nil, err
	}
	if typed, given := keys["v"]; given {
		if v, _ := strconv.Atoi(typed); v > linkVersion {
			return nil, nil, input.KeyErrorf("v", "the link has version %d, from a newer Engram; this release reads version %d", v, linkVersion)
		} else if v < 1 {
			return nil, nil, input.KeyErrorf("v", "%s is not a version", input.Quote(typed))
		}
		delete(keys, "v")
	}
	page = map[string]string{}
	for _, p := range pageParams {
		if typed, given := keys[p.Key]; given {
			if page[p.Key], err = param.Canonical(p, typed); err != nil {
				return nil, nil, err
			}
			delete(keys, p.Key)
		}
	}
	return keys, page, nil
}

func decodePairs(fragment string) (map[string]string, error) {
	keys := map[string]string{}
	for pair := range strings.SplitSeq(fragment, "&") {
		if pair == "" {
			continue
		}
		key, escaped, _ := strings.Cut(pair, "=")
		value, err := url.QueryUnescape(escaped)
		if err != nil {
			return nil, input.Errorf("the link is cut off or damaged in %s", input.Quote(key))
		}
		if earlier, twice := keys[key]; twice && earlier != value {
			return nil, input.Errorf("the link gives %s twice", input.Quote(key))
		}
		keys[key] = value
	}
	return keys, nil
}

// ParseLink reads the address of a run, or its fragment alone. It unpacks a
// model but does not check it; [Load] does.
func (c *Catalogue) ParseLink(address string) (Link, error) {
	keys, page, err := SplitLink(address)
	if err != nil {
		return Link{}, err
	}
	link := Link{Page: page}
	if err := link.takeScene(keys); err != nil {
		return Link{}, err
	}
	if digest, given := keys["digest"]; given {
		if _, err := strconv.ParseUint(digest, 16, 64); err != nil || len(digest) != 16 {
			return Link{}, input.KeyErrorf("digest", "%s is not 16 hexadecimal digits; the link may be cut off", input.Quote(digest))
		}
		link.Digest = strings.ToLower(digest)
	}
	if packed, given := keys["model"]; given {
		if link.Model, err = unpackModel(packed); err != nil {
			return Link{}, err
		}
	}
	delete(keys, "digest")
	delete(keys, "model")
	link.Spec, err = c.ParseKeys(keys)
	return link, err
}

// Fragment returns what follows the # of the link's address. It spells out
// every key, so that a later change of a default cannot change its meaning. The
// digest comes early and the model last, so that a cut is noticed. It holds nothing
// private: see [Link.Public].
func (l Link) Fragment() string {
	l = l.Public()
	order := slices.Insert(l.Spec.order(), 2, "digest")
	keys := l.Spec.Keys()
	keys["digest"] = l.Digest
	for _, p := range slices.Concat(pageParams, sceneParams) {
		order = append(order, p.Key)
	}
	maps.Copy(keys, l.Page)
	maps.Copy(keys, l.sceneKeys())
	if l.Model != nil {
		order, keys["model"] = append(order, "model"), packModel(l.Model)
	}
	return joinPairs(order, keys)
}

// JoinLink is the reverse of [SplitLink]. It writes just the keys that it is given,
// with nothing private in them.
func JoinLink(keys, page map[string]string) string {
	all := map[string]string{}
	maps.Copy(all, publicKeys(keys))
	maps.Copy(all, page)
	first := []string{"screen", "lesson", "task", "method", "preset"}
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(key string) bool { return slices.Contains(first, key) })
	return joinPairs(append(first, rest...), all)
}

func joinPairs(order []string, keys map[string]string) string {
	var text strings.Builder
	text.WriteString("v=" + strconv.Itoa(linkVersion))
	for _, key := range order {
		if value := keys[key]; value != "" {
			text.WriteString("&" + url.QueryEscape(key) + "=" + strings.ReplaceAll(url.QueryEscape(value), "%2C", ","))
		}
	}
	return text.String()
}

func packModel(model []byte) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(model) // a bytes.Buffer never fails
	_ = w.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func unpackModel(packed string) (json.RawMessage, error) {
	broken := input.KeyErrorf("model", "the link is cut off or damaged; ask its sender for the whole link, or for a saved file")
	r, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed)))
	if err != nil {
		return nil, broken
	}
	model, err := io.ReadAll(io.LimitReader(r, maxLinkModelBytes+1))
	if len(model) > maxLinkModelBytes {
		return nil, input.KeyErrorf("model", "unpacks to more than the limit of %d MB", maxLinkModelBytes>>20)
	}
	if err != nil || !json.Valid(model) {
		return nil, broken
	}
	return model, nil
}
