package seriesfile_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"engram/engine/tasks/internal/seriesfile"
)

// saved returns a file of testdata. Each is made from the 72 values of clean.csv.
func saved(t *testing.T, name string) string {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestACleanFileNeedsNoNote(t *testing.T) {
	series := mustRead(t, saved(t, "clean.csv"), options{})
	if len(series.Notes)+len(series.Choices)+len(series.Filled) > 0 {
		t.Errorf("got %q, %v and %v", series.Notes, series.Choices, series.Filled)
	}
	last := time.Date(2023, 12, 1, 0, 0, 0, 0, time.UTC)
	if series.Name != "Revenue" || len(series.Values) != 72 || series.Values[71] != 14000 || !series.Dates[71].Equal(last) {
		t.Errorf("got %+v", series)
	}
}

func TestSavedFilesEqualTheCleanOne(t *testing.T) {
	clean := mustRead(t, saved(t, "clean.csv"), options{})
	for _, c := range []struct {
		name       string
		given      options
		note       string
		filled     int
		otherDates bool
	}{
		{name: "year-and-month-columns.csv", note: "Sorted the rows"},
		{name: "short-years-shuffled.csv", note: "Sorted the rows"},
		{name: "weeks-newest-first.csv", note: "Reversed the rows", otherDates: true},
		{name: "total-without-label.csv", note: "Left out line 74 as a total"},
		{name: "annual-mean-as-month-13.csv", note: "Left out lines 14, 27, 40, 53, 66, 79 as a total or a mean"},
		{name: "two-stores.csv", given: options{Where: []string{"Store=North"}}, note: "Kept the 72 rows of 144"},
		{name: "us-dates-gap.csv", filled: 3, note: "Filled in 3 missing values"},
		{name: "excel-months-gap.csv", filled: 3, note: "Filled in 3 missing values"},
		{name: "packed-months-gap.csv", filled: 1, note: "Filled in 1 missing value"},
		{name: "missing-hour.csv", filled: 1, note: "Filled in 1 missing value", otherDates: true},
		{name: "missing-as-minus-999.csv", filled: 2, note: `Took "-999.99" on lines 22, 65 for a missing value`},
		{name: "dots-for-missing.csv", filled: 1, note: "at 2019-09-01 (line 22)"},
		{name: "german-months-newest-first.csv", note: "Reversed the rows"},
		{name: "quoted-thousands.csv", note: `"10,300" on line 2 is 10300`},
		{name: "utf-16.txt"},
		{name: "leading-na.csv", note: "Left out 3 rows with no value at the start"},
		{name: "three-header-rows.csv", given: options{Column: "Close"}, note: "Left out lines 2, 3 above"},
		{name: "actuals-beside-budget.csv", given: options{Column: "Revenue"}, note: "12 rows with no value at the end"},
		{name: "index-and-value-by-spaces.txt", note: "spaces", otherDates: true},
		{name: "values-with-flags.tsv", note: "Left out the flag"},
	} {
		t.Run(c.name, func(t *testing.T) {
			series := mustRead(t, saved(t, c.name), c.given)
			wantNote(t, series, c.note)
			if len(series.Values) != len(clean.Values) || len(series.Filled) != c.filled {
				t.Fatalf("got %d values, with %v filled", len(series.Values), series.Filled)
			}
			for i, got := range series.Values {
				if got != clean.Values[i] && !slices.Contains(series.Filled, i) {
					t.Fatalf("value %d is %v, want %v", i, got, clean.Values[i])
				}
			}
			if !c.otherDates && !slices.EqualFunc(series.Dates, clean.Dates, time.Time.Equal) {
				t.Errorf("the dates are %v", series.Dates)
			}
		})
	}
}

func TestSemicolonsMeanADecimalComma(t *testing.T) {
	text := saved(t, "semicolons-decimal-commas.csv")
	series := mustRead(t, text, options{})
	wantNote(t, series, `Assumed a decimal comma, so "10,300" on line 2 is 10.3`)
	overridden := mustRead(t, text, options{Decimal: "point"})
	if series.Values[0] != 10.3 || overridden.Values[0] != 10300 {
		t.Errorf("got %v, and %v with a decimal point", series.Values[0], overridden.Values[0])
	}
}

func TestSavedFilesAreRefusedWithTheirCause(t *testing.T) {
	for name, wants := range map[string][]string{
		"two-stores.csv":               {`"Store" ("North", "South")`, "--where Store=North"},
		"dates-across.csv":             {"the dates run across", "transpose"},
		"years-down-months-across.csv": {"the months run across", "a row of its own"},
	} {
		_, err := seriesfile.Read(saved(t, name), options{})
		wantRefusal(t, err, wants...)
	}
}
