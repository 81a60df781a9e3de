package inside

import (
	"strings"

	"engram/engine/task"
)

// NodeName names a node within a sentence or a menu.
func NodeName(node task.Node) string {
	if node.Layer == 2 && !strings.HasPrefix(node.Name, "output ") {
		return "output “" + node.Name + "”"
	}
	return node.Name
}
