package series

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"engram/engine/internal/core"
)

const testRows = 80

// value is the i-th of a series that crosses 1,000 and has up to two decimals.
func value(i int) float64 { return float64(i*i*7919%200_000) / 100 }

func point(i int) string { return core.FormatNumber(value(i)) }
func comma(i int) string { return strings.Replace(point(i), ".", ",", 1) }

func grouped(i int, thousands, mark string) string {
	whole, fraction, _ := strings.Cut(fmt.Sprintf("%.2f", value(i)), ".")
	if len(whole) > 3 {
		whole = whole[:1] + thousands + whole[1:]
	}
	return whole + mark + fraction
}

func day(i int, layout string) string {
	return time.Date(1999, 11, 20+i, 0, 0, 0, 0, time.UTC).Format(layout)
}

func month(i int, layout string) string {
	return time.Date(1996, time.Month(1+i), 1, 0, 0, 0, 0, time.UTC).Format(layout)
}

func file(head string, row func(i int) string) string {
	var text strings.Builder
	text.WriteString(head)
	for i := range testRows {
		text.WriteString(row(i) + "\n")
	}
	return text.String()
}

func backwards(row func(int) string) func(int) string {
	return func(i int) string { return row(testRows - 1 - i) }
}

func dated(i int) string { return day(i, time.DateOnly) + "," + point(i) }

// except replaces one row.
func except(row func(int) string, at int, text string) func(int) string {
	return func(i int) string {
		if i == at {
			return text
		}
		return row(i)
	}
}

func TestEqualDataReadsAlike(t *testing.T) {
	want := file("", point)
	cases := map[string]string{
		"canonical":             want,
		"header":                file("Sales\n", point),
		"title":                 file("My shop\n\nExported,2024-01-05\nRows,80\n\nDate,Sales\n", dated),
		"title, one column":     file("My shop in 2024\nSales\n", point),
		"title, then \"\"":      file("My shop\n\"\"\nSales\n", point),
		"units":                 file("Date,Sales\n,(kg)\n", dated),
		"footnote":              file("Date,Sales\n", dated) + "Source: the till\n",
		"code fence":            file("```csv\nSales\n", point) + "```\n",
		"index":                 file("", func(i int) string { return fmt.Sprint(i, ",", point(i)) }),
		"index last":            file("", func(i int) string { return fmt.Sprint(point(i), ",", i) }),
		"pandas":                file(",0\n", func(i int) string { return fmt.Sprint(i, ",", point(i)) }),
		"year and month":        file("Year,Month,Sales\n", func(i int) string { return month(i, "2006,1,") + point(i) }),
		"compact dates":         file("date,sales\n", func(i int) string { return day(i, "20060102,") + point(i) }),
		"a column of words":     file("Shop,Sales\n", func(i int) string { return "north," + point(i) }),
		"semicolons":            file("Tag;Wert\n", func(i int) string { return day(i, "02.01.2006;") + comma(i) }),
		"one column, commas":    file("Wert\n", comma),
		"the same, no header":   file("", func(i int) string { return grouped(i, "", ",") }),
		"quoted commas":         file("", func(i int) string { return `"` + comma(i) + `"` }),
		"thousands":             file("a,b\n", func(i int) string { return fmt.Sprintf(`%d,"$%s"`, i, grouped(i, ",", ".")) }),
		"thousands, one column": file("Sales\n", func(i int) string { return grouped(i, ",", ".") }),
		"thousands by points":   file("a;b\n", func(i int) string { return fmt.Sprint(i, ";", grouped(i, ".", ",")) }),
		"thousands by spaces":   file("a\tb\n", func(i int) string { return fmt.Sprint(i, "\t", grouped(i, "\u00a0", ",")) }),
		"exponents":             file("", func(i int) string { return fmt.Sprintf("%E", value(i)) }),
		"working days": file("", func(i int) string {
			return day(2+i/5*7+i%5, time.DateOnly) + "," + point(i)
		}),
		"numbered, newest first": file("n,date,sales\n", func(i int) string { return fmt.Sprint(i, ",", backwards(dated)(i)) }),
		"years, newest first":    file("Year,x\n", backwards(func(i int) string { return fmt.Sprint(1900+i, ",", point(i)) })),
		"quarters, newest first": file("", backwards(func(i int) string { return fmt.Sprintf("Q%d %d,%s", 1+i%4, 1990+i/4, point(i)) })),
		"hours, newest first": file("", backwards(func(i int) string {
			return time.Date(2024, 1, 1, i, 0, 0, 0, time.UTC).Format("1/2/2006 3:04 PM,") + point(i)
		})),
	}
	for _, layout := range []string{time.DateOnly, "02/01/2006", "1/2/2006", "1/2/06", "2 Jan 2006", `"January 2, 2006"`, time.RFC3339} {
		for unit, date := range map[string]func(int, string) string{"days": day, "months": month} {
			row := func(i int) string { return date(i, layout) + "," + point(i) }
			cases[unit+" as "+layout] = file("Date,Sales\n", row)
			cases[unit+" as "+layout+", newest first"] = file("Date,Sales\n", backwards(row))
		}
	}
	for name, text := range cases {
		if got, err := Read(text, ""); got != want {
			t.Errorf("%s: got %s, %v", name, core.Quote(got), err)
		}
	}
}

func TestColumns(t *testing.T) {
	several := file("Date,Rain,Max  Wind\n", func(i int) string { return day(i, time.DateOnly) + fmt.Sprint(",", i%7, ",") + point(i) })
	split := file("", func(i int) string { return fmt.Sprintf("%d,%d", i*i%17, 1+i%9) })
	for text, want := range map[string][]string{several: {"Rain", "Max Wind"}, split: {"column 1", "column 2", wholeLine}} {
		_, err := Read(text, "")
		input, ok := errors.AsType[*columnError](err)
		if !ok || !slices.Equal(input.names, want) {
			t.Fatalf("got %v, want the choices %q", err, want)
		}
		seen := map[string]bool{}
		for _, choice := range input.names {
			got, err := Read(text, choice)
			if err != nil || seen[got] {
				t.Errorf("%s: got %s, %v", choice, core.Quote(got), err)
			}
			seen[got] = true
		}
	}
	for _, name := range []string{"max wind ", "3"} {
		if got, err := Read(several, name); got != file("", point) {
			t.Errorf("%q: got %s, %v", name, core.Quote(got), err)
		}
	}
	if _, err := Read(several, "snow"); err == nil || !strings.Contains(err.Error(), `no column "snow"; choose one of "Rain"`) {
		t.Errorf("got %v", err)
	}
}

func TestRefusals(t *testing.T) {
	const head = "Date,Sales\n"
	for _, c := range [][2]string{
		{file(head, except(dated, 0, day(0, time.DateOnly)+",")), "line 2: the value is missing"},
		{file("", except(dated, 0, day(0, time.DateOnly)+",n/a")), `line 1: "n/a" is not a number`},
		{file("", except(point, 0, "NaN")), `line 1: "NaN" is not a number`},
		{file("Sales\n", except(point, 0, "#N/A")), `line 2: "#N/A" is not a number`},
		{file("Sales\n", except(point, 0, "closed")), `line 2: "closed" is not a number`},
		{file("", except(point, 0, "about 5.8")), `line 1: "about 5.8" is not a number`},
		{file("", except(point, 3, "closed")), `line 4: "closed" is not a number`},
		{file("", except(point, 79, "0x10")), `line 80: "0x10" is not a number`},
		{file("", except(point, 9, `""`)), "line 10: the value is missing"},
		{file("", except(point, 9, "1e999")), "line 10: \"1e999\" is beyond"},
		{file("", except(point, 9, "3,5")), "line 10: \"3,5\" has a decimal comma"},
		{file(head, except(dated, 40, "")), "line 43: \"1999-12-31\" follows \"1999-12-29\", so rows are missing"},
		{file(head, except(dated, 40, dated(39))), "line 42: \"1999-12-29\" follows \"1999-12-29\", so two rows"},
		{file(head, except(dated, 40, dated(3))), "line 42: \"1999-11-23\" follows \"1999-12-29\", so the rows are out of order"},
		{file(head, except(dated, 40, day(40, time.DateOnly)+",1,234")), "line 42: 3 cells under a header of 2"},
		{file(head, dated) + "Total,99\n", `line 82: the row "Total"`},
		{file("Year,Sales\n", func(i int) string { return fmt.Sprint(1900+i, ",") }), "no column holds numbers"},
		{file("Sales\n", func(i int) string { return fmt.Sprintf(`"1,%d"`, 100+i*i%900) }), "line 2: \"1,100\" could have decimals or a thousands separator"},
		{file("a;b\n", func(i int) string { return fmt.Sprintf("%d;1.%d", i, 100+i*i%900) }), "line 2: \"1.100\" could have"},
		{file("x\n", func(int) string { return "7" }), "lines 2 to 81: every value is 7"},
		{file("", func(i int) string { return fmt.Sprint(i / 70) }), "lines 9 to 48: the series is constant"},
		{file("", func(i int) string { return point(i) + "e-200" }), "differ by less than"},
		{"x\n1\n2\n4\n", "line 4: the series ends after 3 values"},
		{file("x\n1\n2\n", func(i int) string { return "(" + point(i) + ")" }), `no column holds numbers to forecast: line 4 reads "(`},
		{file("Sales\n\"\"\n", except(point, 0, "closed")), "line 2: the value is missing"},
		{head, "no column holds numbers"},
		{strings.Repeat("1\n2\n", 100_001), "limit of 200,000 rows"},
	} {
		if got, err := Read(c[0], ""); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %s, %v; want %q", core.Quote(got), err, c[1])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(file("Title\nDate,Sales\n", dated), "")
	f.Add(file("Wert\n", comma), "wert")
	f.Add("a;b\n1 Jan 2020 3:04 pm;1.234,5\n", "2")
	f.Fuzz(func(t *testing.T, text, column string) {
		canonical, err := Read(text, column)
		if err != nil {
			if _, blamed := errors.AsType[*core.InputError](err); !blamed {
				t.Fatal(err)
			}
			return
		}
		if again, err := Read(canonical, ""); again != canonical {
			t.Fatalf("the canonical text does not read as itself: %v", err)
		}
	})
}
