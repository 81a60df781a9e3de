package engine

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"engram/engine/input"
)

// These keys of a link tell the outcome of its run.
const (
	digestKey = "digest"
	modelKey  = "model"
)

// Link is what an address of the page says: a run, and perhaps its outcome. All of
// it is in the address's fragment, the part after the #, which no server sees.
type Link struct {
	Spec   Spec
	Model  json.RawMessage // a trained model, or nil
	Scene  Scene           // the case to open
	Step   int             // the frame to open
	Digest string          // the digest that the sender got, or ""
	// Page holds the keys that steer the page and not the run, such as autorun
	// and embed, checked and in canonical form.
	Page map[string]string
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
	if err := link.takeDigest(keys); err != nil {
		return Link{}, err
	}
	if err := link.takeModel(keys); err != nil {
		return Link{}, err
	}
	link.Spec, err = c.ParseKeys(keys)
	return link, err
}

// takeDigest moves any digest from keys into the link.
func (l *Link) takeDigest(keys map[string]string) error {
	digest, given := keys[digestKey]
	if !given {
		return nil
	}
	if _, err := strconv.ParseUint(digest, 16, 64); err != nil || len(digest) != 16 {
		return input.KeyErrorf(digestKey, "%s is not 16 hexadecimal digits; the link may be cut off",
			input.Quote(digest))
	}
	l.Digest = strings.ToLower(digest)
	delete(keys, digestKey)
	return nil
}

// takeModel moves any model from keys into the link.
func (l *Link) takeModel(keys map[string]string) error {
	packed, given := keys[modelKey]
	if !given {
		return nil
	}
	model, err := unpackModel(packed)
	if err != nil {
		return err
	}
	l.Model = model
	delete(keys, modelKey)
	return nil
}

// Fragment returns what follows the # of the link's address. It spells out
// every key, so that a later change of a default cannot change its meaning. It
// holds nothing private: see [Link.Public].
func (l Link) Fragment() string {
	public := l.Public()
	keys := public.Spec.Keys()
	keys[digestKey] = public.Digest
	maps.Copy(keys, public.Page)
	maps.Copy(keys, public.sceneKeys())
	if public.Model != nil {
		keys[modelKey] = packModel(public.Model)
	}

	// The digest follows task and method, and the model comes last. So if the link is
	// cut short, its reader either gets another digest or cannot unpack the model.
	order := slices.Insert(public.Spec.keyOrder(), 2, digestKey)
	for _, p := range slices.Concat(pageParams, sceneParams) {
		order = append(order, p.Key)
	}
	order = append(order, modelKey)
	return encodePairs(order, keys)
}
