package study

import "strings"

// Markdown writes one of the report's tables as GitHub renders it. If the study is
// unfinished, a paragraph under the table says so.
func (r Report) Markdown(table Table) string {
	escape := strings.NewReplacer(
		`\`, `\\`, "|", `\|`, "[", `\[`, "*", `\*`, "_", `\_`, "`", "\\`", "~", `\~`, "$", `\$`,
		"<", "&lt;", "&", "&amp;", "\n", " ", "\r", " ",
	)
	var text strings.Builder
	for i, cells := range table {
		for _, cell := range cells {
			text.WriteString("| " + escape.Replace(cell) + " ")
		}
		text.WriteString("|\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(cells)) + "|\n")
		}
	}
	if r.Unfinished != "" {
		text.WriteString("\n" + r.Unfinished + "\n")
	}
	return text.String()
}
