package markdown

// This file reads the fenced block that becomes a demo.

import (
	"errors"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"engram/engine/input"
)

// A setting is one key of a demo, as in "seed=2".
type setting struct {
	key, text string
	line      int
}

func (r *reader) isDemo(node ast.Node) bool {
	fence, isFence := node.(*ast.FencedCodeBlock)
	return isFence && strings.EqualFold(string(fence.Language(r.source)), "engram")
}

func (r *reader) readDemo(fence ast.Node) error {
	settings := r.settingsOf(fence)
	p := r.lastPart()
	switch {
	case p == nil:
		return r.errorAt(fence, "a demo belongs to a part; put a ## heading above it")
	case p.demo != "":
		return r.errorAt(fence, "this part has a demo already; start another with a ## heading")
	case len(settings) == 0:
		return r.errorAt(fence, "this demo is empty; give it the keys of a link, such as task=majority")
	}
	var texts []string
	for _, s := range settings {
		if strings.HasPrefix(s.key, "%23") {
			return input.LineErrorf(s.line, "a demo holds only keys; put a remark outside its block")
		}
		texts = append(texts, s.text)
	}
	p.demo = strings.Join(texts, "&")
	if r.CheckDemo == nil {
		return nil
	}
	if err := r.CheckDemo(p.demo); err != nil {
		return input.LineErrorf(lineOfFault(err, settings), "%v", err)
	}
	return nil
}

// beforeKeys is what a pasted link has before its keys.
var beforeKeys = regexp.MustCompile(`^(\w+://[^#]*|[^#=]*)#`)

// settingsOf reads keys that may be written on several lines, or pasted as a whole link.
func (r *reader) settingsOf(fence ast.Node) (settings []setting) {
	for i := range fence.Lines().Len() {
		segment := fence.Lines().At(i)
		line := strings.TrimSpace(string(segment.Value(r.source)))
		if len(settings) == 0 {
			line = beforeKeys.ReplaceAllString(line, "")
		}
		// A link's reader would drop all that comes before a #.
		for pair := range strings.SplitSeq(strings.ReplaceAll(line, "#", "%23"), "&") {
			key, value, _ := strings.Cut(pair, "=")
			if key = strings.TrimSpace(key); key != "" || value != "" {
				settings = append(settings, setting{key, key + "=" + strings.TrimSpace(value), r.lineAt(segment.Start)})
			}
		}
	}
	return settings
}

// lineOfFault returns the line of the key that an error blames, or else of the first that
// it quotes. An error about no one key gets the demo's first line.
func lineOfFault(err error, settings []setting) int {
	blamed := ""
	if fault, ok := errors.AsType[*input.Error](err); ok {
		blamed = fault.Key
	}
	message := err.Error()
	line, earliest := settings[0].line, len(message)
	for _, s := range settings {
		// In a race, a key may have the number of its row in front.
		if blamed != "" && (s.key == blamed || strings.HasSuffix(s.key, "."+blamed)) {
			return s.line
		}
		if at := strings.Index(message, input.Quote(s.key)); at >= 0 && at < earliest {
			line, earliest = s.line, at
		}
	}
	return line
}
