package seriesfile_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"engram/engine/input"
	"engram/engine/tasks/internal/seriesfile"
)

const head = "Date,Sales\n"

func indexed(separator string, write row) row {
	return func(i int) string { return fmt.Sprint(i+1) + separator + write(i) }
}

func TestLayoutsReadAlike(t *testing.T) {
	for name, text := range map[string]string{
		"canonical":             file("", point),
		"header":                file("Sales\n", point),
		"title":                 file("My shop\n\nExported,2024-01-05\nRows,80\n\nDate,Sales\n", dated),
		"title, one column":     file("My shop in 2024\nSales\n", point),
		"title of one word":     file("Report\nSales\n", point),
		"title, then \"\"":      file("My shop\n\"\"\nSales\n", point),
		"title, no header":      file("My shop\n", dated),
		"units":                 file("Date,Sales\n,(kg)\n", dated),
		"footnote":              file(head, dated) + "Source: the till\n",
		"total":                 file(head, dated) + "Total,99\n",
		"total first":           file(head+"Total,99\n", dated),
		"total under labels":    file("Shop,Sales\n", func(i int) string { return "north," + point(i) }) + "Grand total,9\n",
		"comment":               file(head, except(dated, 9, "# a new till\n"+dated(9))),
		"header again":          file(head, except(dated, 9, head+dated(9))),
		"code fence":            file("```csv\nSales\n", point) + "```\n",
		"double spacing":        file("Sales\n", func(i int) string { return "\n" + point(i) }),
		"sep line":              file("sep=|\nn|Sales\n", indexed("|", point)),
		"index":                 file("", indexed(",", point)),
		"index last":            file("", func(i int) string { return fmt.Sprint(point(i), ",", i) }),
		"index, spaces":         file("n  sales\n", indexed("  ", point)),
		"index, spaces, commas": file("", indexed(" ", comma)),
		"dates, spaces":         file("", func(i int) string { return hour(i, "2006-01-02 15:04 ") + point(i) }),
		"pandas":                file(",0\n", indexed(",", point)),
		"a column of words":     file("Shop,Sales\n", func(i int) string { return "north," + point(i) }),
		"semicolons":            file("Tag;Wert\n", func(i int) string { return day(i, "02.01.2006;") + comma(i) }),
		"one column, commas":    file("Wert\n", comma),
		"the same, no header":   file("", func(i int) string { return grouped(i, "", ",") }),
		"quoted commas":         file("", func(i int) string { return `"` + comma(i) + `"` }),
		"currency":              file("a,b\n", indexed(",", func(i int) string { return `"$` + grouped(i, ",", ".") + `"` })),
		"per cent":              file("a,b\n", indexed(",", func(i int) string { return point(i) + " %" })),
		"thousands, one column": file("Sales\n", func(i int) string { return grouped(i, ",", ".") }),
		"thousands by a space":  file("Sales\n", func(i int) string { return grouped(i, " ", ".") }),
		"thousands by points":   file("a;b\n", indexed(";", func(i int) string { return grouped(i, ".", ",") })),
		"thousands by spaces":   file("a\tb\n", indexed("\t", func(i int) string { return grouped(i, "\u00a0", ",") })),
		"exponents":             file("", func(i int) string { return fmt.Sprintf("%E", value(i)) }),
	} {
		t.Run(name, func(t *testing.T) { wantValues(t, mustRead(t, text, options{})) })
	}
}

func TestAnIndexBesideSmallValuesIsNoThousandsMark(t *testing.T) {
	small := func(i int) string { return fmt.Sprint(100 + i*i%900) }
	if got := mustRead(t, file("", indexed(" ", small)), options{}).Text(); got != file("", small) {
		t.Errorf("got %s", input.Quote(got))
	}
}

func TestAnUnlabelledSumIsNoValue(t *testing.T) {
	sum := 0.0
	for i := range testRows {
		sum += value(i)
	}
	series := mustRead(t, file("Sales\n", point)+fmt.Sprintf("%.2f\n", sum), options{})
	wantValues(t, series)
	wantNote(t, series, "Left out line 82 as a total")
}

func TestEachChoiceGivesAnotherReading(t *testing.T) {
	several := file("Date,Rain,Max  Wind\n", func(i int) string { return fmt.Sprint(day(i, time.DateOnly), ",", i%7, ",", point(i)) })
	stores := file("Date,Store,Sales\n", func(i int) string { return fmt.Sprint(day(i/2, time.DateOnly), ",", 7+i%2, ",", point(i)) })
	for _, c := range []struct {
		text  string
		given options
		want  input.Choice
	}{
		{text: several, want: input.Choice{Option: "column", Values: []string{"Rain", "Max Wind"}}},
		{
			text: file("", func(i int) string { return fmt.Sprintf("%d,%d", i*i%17, 1+i%9) }),
			want: input.Choice{Option: "column", Values: []string{"column 1", "column 2", "both, as one number"}},
		},
		{text: stores, given: options{Column: "sales"}, want: input.Choice{Option: "where", Values: []string{"Store=7", "Store=8"}}},
		{
			text: file("a\tb\n", indexed("\t", func(i int) string { return fmt.Sprint("1,", 100+i*i%900) })),
			want: input.Choice{Option: "decimal", Values: []string{"point", "comma"}},
		},
		{
			text: "1/2/2020,5\n3/1/2020,7\n2/7/2020,4\n11/4/2020,9\n",
			want: input.Choice{Option: "dates", Values: []string{"dmy", "mdy"}},
		},
	} {
		refused, err := seriesfile.Read(c.text, c.given)
		if err == nil || len(refused.Choices) == 0 || !reflect.DeepEqual(refused.Choices[len(refused.Choices)-1], c.want) {
			t.Errorf("got %v and %v, want %v", err, refused.Choices, c.want)
		}
		seen := map[string]bool{}
		for _, choice := range c.want.Values {
			given := c.given
			switch c.want.Option {
			case "column":
				given.Column = choice
			case "where":
				given.Where = []string{choice}
			case "decimal":
				given.Decimal = choice
			case "dates":
				given.Dates = choice
			}
			series := mustRead(t, c.text, given)
			if seen[series.Text()] || series.Choices[0].Value != choice {
				t.Errorf("%s: got %s, and %v", choice, input.Quote(series.Text()), series.Choices)
			}
			seen[series.Text()] = true
		}
	}
	for _, name := range []string{"max wind ", "3"} {
		wantValues(t, mustRead(t, several, options{Column: name}))
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	text := file("Date,Sales,Store\n", func(i int) string { return day(i, "02/01/2006,") + point(i) + ",North" })
	for want, given := range map[string]options{
		`decimal: "dot" is neither point nor comma`:                              {Decimal: "dot"},
		`dates: "ymd" is neither dmy nor mdy`:                                    {Dates: "ymd"},
		`gaps: "drop" is neither fill nor refuse`:                                {Gaps: "drop"},
		`where: "North" should be a column and a value`:                          {Where: []string{"North"}},
		`where: there is no column "Shop"; choose one of "Date"`:                 {Where: []string{"Shop=North"}},
		`where: no row has "South" in the column "Store"; choose one of "North"`: {Where: []string{"store=South"}},
		`column: there is no column "snow"; choose one of "Sales"`:               {Column: "snow"},
		`line 2, column 1: "20/11/1999" is not a date in the order mdy`:          {Dates: "mdy"},
		`line 3, column 12: "79.19" is not a number with a decimal comma`:        {Decimal: "comma"},
	} {
		_, err := seriesfile.Read(text, given)
		wantRefusal(t, err, want)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	cell := func(at int, text string) string {
		return file(head, except(dated, at, day(at, time.DateOnly)+","+text))
	}
	for _, c := range [][2]string{
		{cell(9, "<1"), `line 11, column 12: "<1" is a bound and not a value`},
		{cell(0, "<1"), `line 2, column 12: "<1" is a bound`},
		{cell(79, "> 5"), `line 81, column 12: "> 5" is a bound`},
		{file("", except(point, 0, "<1")), `line 1, column 1: "<1" is a bound`},
		{cell(9, "-"), "could mean zero or a missing value"},
		{cell(9, "(-12.5)"), `"(-12.5)" is not a number`},
		{cell(9, "12 k"), `"12 k" is not a number`},
		{cell(9, "Inf"), `"Inf" is not a number`},
		{cell(9, "5 \ufffd"), "is not UTF-8 text"},
		{cell(40, "1,234"), "line 42, column 14: 3 cells under a header of 2"},
		{file("", except(point, 3, "closed")), `line 4, column 1: "closed" is not a number`},
		{file("", except(point, 79, "0x10")), `line 80, column 1: "0x10" is not a number`},
		{file("", except(point, 9, "1e999")), `line 10, column 1: "1e999" is beyond`},
		{file("", except(point, 9, "3,5")), `line 10, column 1: "3,5" has a decimal comma`},
		{file(head, except(dated, 40, dated(39))), `line 42, column 1: "1999-12-29" is also on line 41, and no column`},
		{file(head, except(dated, 40, dated(3))), `line 42, column 1: "1999-11-23" is also on line 5`},
		{file(head, except(dated, 40, "1999-12-32,5")), `line 42, column 1: "1999-12-32" is not a date`},
		{file(head, except(dated, 40, ",5")), "line 42: the row has no date"},
		{file(head, except(timed(month, "Jan 2006"), 2, "M\ufffdr 1996,5")), `save the file as "CSV UTF-8"`},
		{file("Year,Sales\n", func(i int) string { return fmt.Sprint(1900+i, ",") }), "no column holds numbers"},
		{file("Sales\n", func(i int) string { return fmt.Sprint("1,", 100+i*i%900) }), "--decimal point or --decimal comma"},
		{file("a\tb\n", indexed("\t", func(i int) string { return []string{"950", "1.100", "1.250"}[i%3] })), "--decimal"},
		{file("x\n1\n2\n", func(i int) string { return "[" + point(i) + "]" }), "line 4: no column holds numbers"},
		{strings.ReplaceAll(file("", point), "\n", ";"), "the values run across one row"},
		{file("Date,T,Rain\n", func(i int) string { return fmt.Sprint(day(i, "2006-01-02,"), i*7%20, ",", i%3) }), `"T", "Rain"`},
		{head, "no column holds numbers"},
		{strings.Repeat("1\n2\n", 100_001), "limit of 200,000 rows"},
		{"1\n2\n3" + strings.Repeat("\n", 300_000) + "4\n", "limit of 200,000 rows"},
		{file(head, timed(hour, time.DateTime)) + "2204-01-16 08:00:00,1\n", "would pass the limit of 200,000 rows"},
	} {
		_, err := seriesfile.Read(c[0], options{})
		wantRefusal(t, err, c[1])
	}
}

func TestAnErrorHasItsPlaceInFields(t *testing.T) {
	text := strings.ReplaceAll(file("Où,Sales\n", except(func(i int) string { return "é," + point(i) }, 4, `é, "shut"`)), "\n", "\r")
	_, err := seriesfile.Read(text, options{})
	got, _ := errors.AsType[*input.Error](err)
	if want := (input.Error{Line: 6, Column: 5, Message: `"shut" is not a number`}); got == nil || *got != want {
		t.Errorf("got %#v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(file("Title\nDate,Sales\n", dated), "")
	f.Add(file("Wert\n", comma), "wert")
	f.Add("Year,Month,Day,Hour,x\n2020,1,2,3,4\n,1,2,4,NA\n2020,1,2,6,-999\n", "")
	f.Add("a;b\n1 Jan 2020 3:04 pm;1.234,5\n2020-W3;1\n", "2")
	f.Fuzz(func(t *testing.T, text, column string) {
		series, err := seriesfile.Read(text, options{Column: column})
		if _, blamed := errors.AsType[*input.Error](err); err != nil && !blamed {
			t.Fatal(err)
		}
		if text := series.Text(); strings.Contains(text, "N") || strings.Contains(text, "Inf") {
			t.Fatalf("got %q", text)
		}
	})
}
