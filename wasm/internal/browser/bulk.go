package browser

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/vugu/vugu"
)

// largestValue is safely under the 16 KB at which an attribute or a property
// overflows Vugu's buffer and panics.
const largestValue = 8 << 10

// bulk is a value that is too large for Vugu, such as pasted text or a long link.
type bulk struct {
	Owner    string          `json:"owner"`
	Name     string          `json:"name"`
	Text     string          `json:"text,omitempty"`     // an attribute's value
	Property json.RawMessage `json:"property,omitempty"` // or else a property's
}

// takeBulk moves such values out of a tree and appends them to taken. site/js/vugu.js sets
// them after the render, on the element whose data-bulk is their Owner.
func takeBulk(built *vugu.BuildResults, node *vugu.VGNode, taken []bulk) []bulk {
	if node.Component != nil {
		return takeBulk(built, built.ResultFor(node.Component).Out[0], taken)
	}
	before := len(taken)
	owner := strconv.Itoa(before)
	node.Attr = slices.DeleteFunc(node.Attr, func(a vugu.VGAttribute) bool {
		if len(a.Val) > largestValue {
			taken = append(taken, bulk{Owner: owner, Name: a.Key, Text: a.Val})
		}
		return len(a.Val) > largestValue
	})
	node.Prop = slices.DeleteFunc(node.Prop, func(p vugu.VGProperty) bool {
		if len(p.JSONVal) > largestValue {
			taken = append(taken, bulk{Owner: owner, Name: p.Key, Property: p.JSONVal})
		}
		return len(p.JSONVal) > largestValue
	})
	if len(taken) > before {
		node.Attr = append(node.Attr, vugu.VGAttribute{Key: "data-bulk", Val: owner})
	}
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		taken = takeBulk(built, child, taken)
	}
	return taken
}
