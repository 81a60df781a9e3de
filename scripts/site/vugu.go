package main

import (
	"fmt"
	"regexp"
	"strings"
)

// vuguPatches make Vugu's script write the document through site/js/dom.js, which says why.
var vuguPatches = []struct{ old, new string }{
	{
		`state.el.innerHTML = (state.bufferedInnerHTML || "") + html;`,
		`vuguDOM.fill(state.el, (state.bufferedInnerHTML || "") + html);`,
	},
	{
		`el.setAttribute(attrName, attrValue);`,
		`vuguDOM.setAttribute(el, attrName, attrValue);`,
	},
	// These cases come first in Vugu's switch, so its own for the same opcodes are never reached.
	{
		`case opcodeEnd: {`,
		`case opcodeMoveToFirstChild:
			vuguDOM.open(state.el);
			break;
		case opcodeMoveToNextSibling:
			break;
		case opcodeMoveToParent:
			state.el = vuguDOM.close();
			break;
		case opcodeSetElement:
		case opcodeSetElementNS: {
			const tag = decoder.readString();
			const namespace = opcode === opcodeSetElementNS ? decoder.readString() : "";
			state.el = vuguDOM.element(tag, namespace);
			state.elAttrNames = {};
			state.elEventKeys = {};
			break;
		}
		case opcodeSetText:
			state.el = vuguDOM.text(decoder.readString());
			break;
		case opcodeSetComment:
			state.el = vuguDOM.comment(decoder.readString());
			break;
		case opcodeEnd: {`,
	},
}

// vuguDebugLines finds the lines that Vugu marks for its own build to drop.
var vuguDebugLines = regexp.MustCompile(`(?m)^[ \t]*/\*DEBUG.*$`)

// patchVugu applies vuguPatches to Vugu's script. It fails unless each fits in exactly one place.
func patchVugu(script string) (string, error) {
	script = vuguDebugLines.ReplaceAllString(script, "")
	for _, patch := range vuguPatches {
		if count := strings.Count(script, patch.old); count != 1 {
			return "", fmt.Errorf("scripts/site/vugu.go patches %q, which Vugu has %d times", patch.old, count)
		}
		script = strings.Replace(script, patch.old, patch.new, 1)
	}
	return script, nil
}
