package table_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

var limits = table.Limits{Bytes: 1 << 20, Rows: 1000}

// sketch writes each row as its line and cells. A "~" stands for each blank line
// above it, and a cell that was quoted is in angle brackets.
func sketch(rows []table.Row) string {
	var lines []string
	for _, row := range rows {
		var cells []string
		for column, cell := range row.Cells {
			if row.Quoted(column) {
				cell = "<" + cell + ">"
			}
			cells = append(cells, cell)
		}
		lines = append(lines, fmt.Sprintf("%s%d:%s", strings.Repeat("~", row.BlankAbove), row.Line, strings.Join(cells, "/")))
	}
	return strings.Join(lines, " ")
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"commas", "a,b\n01,2\n", "1:a/b 2:01/2"},
		{"semicolons and decimal commas", "a;b\n1,5;2,5", "1:a/b 2:1,5/2,5"},
		{"bars", "a|b\n1|2", "1:a/b 2:1/2"},
		{"tabs around an empty cell", "a\t\tb\n1\t\t2\n", "1:a//b 2:1//2"},
		{"tabs, with most values missing", "a\tb\n1\t\n2\t\n3\t\n", "1:a/b 2:1 3:2 4:3"},
		{"tabs after commas", "a,b,c\n-,G1,\t\tagg\n+,G2,\tacc\n", "1:a/b/c 2:-/G1/agg 3:+/G2/acc"},
		{"tabs at the ends of lines", "\ta,b\t\n\t1,2\t\n", "1:a/b 2:1/2"},
		{"quotes and spaces", "\"a;b\", \"c\"\n 1 , 2 \n", "1:<a;b>/<c> 2:1/2"},
		{"a quotation mark inside a cell", "\n12\" pipe,\"x\"\n1,2\n", "~2:12\" pipe/<x> 3:1/2"},
		{"CRLF", "\"a\",b\r\n1,2\r\n", "1:<a>/b 2:1/2"},
		{"CR", "a,b\r1,2\r", "1:a/b 2:1/2"},
		{"sep line", "sep=;\n1,5\n2,5\n", "~2:1,5 3:2,5"},
		{"titles and comments stay", "My data,,\n\n#.#,x\na,b,\n,,\n \n1,2,\n", "1:My data ~3:#.#/x 4:a/b ~~7:1/2"},
		{"empty quotes are a blank line", "1\n\"\"\n2\n", "1:1 ~3:2"},
		{"a cell of two lines", "\"a\nb\",c,\"d\"\n1,2\n", "1:<a\nb>/c/<d> 3:1/2"},
	} {
		file, err := table.Read(c.text, limits)
		if got := sketch(file.Rows); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"\n,,\n":                      "empty",
		"a,b\n1,\"2\n3,4\n":           "line 2: a quotation mark",
		"a\x00,\x00":                  "not UTF-8",
		strings.Repeat("1\n", 1200):   "limit of 1,000 rows",
		strings.Repeat("1,", 3000):    "limit of 2,000 columns",
		strings.Repeat("1", 1<<20+10): "limit of 1 MB",
	} {
		if _, err := table.Read(text, limits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", input.Quote(text), err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("sep=;\r\nTitle\r\n\"a\";b\r\n;\r\n1,5;2\"\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := table.Read(text, limits)
		if err != nil {
			if _, blamed := errors.AsType[*input.Error](err); !blamed {
				t.Fatal(err)
			}
			return
		}
		line := 0
		for _, row := range file.Rows {
			if row.BlankAbove < 0 || row.Line-row.BlankAbove <= line || row.Cell(len(row.Cells)-1) == "" {
				t.Fatalf("%+v follows line %d", row, line)
			}
			line = row.Line
		}
	})
}
