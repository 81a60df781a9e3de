package seriesfile_test

// These tests read tables in the forms that data portals, spreadsheets, pandas and R export.

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"engram/engine/tasks/internal/seriesfile"
)

// quarters writes each row's time with a format that takes the year and the quarter.
func quarters(format string) row {
	return ownRows(func(i int) string { return fmt.Sprintf(format, 1990+i/4, 1+i%4) })
}

func TestExportedTimesAreSortedAndTheirGapsFound(t *testing.T) {
	for name, write := range map[string]row{
		"French quarters":    quarters("%d-T%d"),
		"Norwegian quarters": quarters("%dK%d"),
		"Dutch quarters":     quarters("%dKW0%d"),
		"ordinal quarters":   quarters("%[2]de trimestre %[1]d"),
		"colon quarters":     quarters("%d:%d"),
		"Roman quarters": ownRows(func(i int) string {
			return fmt.Sprint(1990+i/4, " ", []string{"I", "II", "III", "IV"}[i%4])
		}),
		"fiscal quarters": ownRows(func(i int) string {
			return fmt.Sprintf("%d-%02d Q%d", 2000+i/4, 1+i/4, 1+i%4)
		}),
		"ranges of months": ownRows(func(i int) string { return month(i, "Jan-") + month(i+2, "Jan 2006") }),
		"ranges of days": ownRows(func(i int) string {
			return day(7*i, time.DateOnly) + " - " + day(7*i+6, time.DateOnly)
		}),
		"ranges of hours":      ownRows(func(i int) string { return hour(i, "02.01.2006 15:04-") + hour(i+1, "15:04") }),
		"shifts":               ownRows(func(i int) string { return hour(8*i+6, "2006-01-02 15:04-") + hour(8*i+14, "15:04") }),
		"French hours":         timed(hour, "02/01/2006 15h04"),
		"month.year":           timed(month, "01.2006"),
		"short year and month": timed(month, "06-01"),
		"packed, day first":    timed(day, "02012006"),
		"packed, short year":   ownRows(func(i int) string { return day(i+4000, "060102") }),
		"Tuesday as mar": ownRows(func(i int) string {
			return strings.Fields("sáb dom lun mar mié jue vie")[i%7] + day(i, " 02/01/2006")
		}),
		"footnotes on months": except(timed(month, "Jan 2006"), 79, month(79, "Jan 2006 [r],")+point(79)),
		"footnotes on years":  except(ownRows(func(i int) string { return fmt.Sprint(1900 + i) }), 0, "1900 (a),0"),
	} {
		t.Run(name, func(t *testing.T) {
			const head = "Date,Sales\n"
			for _, order := range []row{write, backwards(write), shuffled(write)} {
				wantValues(t, mustRead(t, file(head, order), options{}))
			}
			wantValues(t, mustRead(t, file(head, except(write, 30, "")), options{}), 30)
		})
	}
}

func TestExportedTablesKeepTheirValues(t *testing.T) {
	timedBy := func(format string, fields func(i int) []any) row {
		return ownRows(func(i int) string { return fmt.Sprintf(format, fields(i)...) })
	}
	for name, text := range map[string]string{
		"month and day":     file(head, ownRows(func(i int) string { return day(i+50, "01/02") })),
		"numbered years":    file(head, timedBy("%d-%02d", func(i int) []any { return []any{1 + i/12, 1 + i%12} })),
		"more than a day":   file(head, timedBy("%d:%02d:00", func(i int) []any { return []any{i / 3, i % 3 * 20} })),
		"years of 52 weeks": file("Year,Week,x\n", timedBy("%d,%d", func(i int) []any { return []any{2020 + i/52, 1 + i%52} })),
		"financial years": file("Financial year,Month,x\n", timedBy("%d-%d,%s", func(i int) []any {
			return []any{2010 + i/12, 11 + i/12, month(i+3, "Jan")}
		})),
		"a start and an end": file("Date,From,To,x\n", ownRows(func(i int) string {
			return hour(i, "2006-01-02,15:04,") + hour(i+1, "15:04")
		})),
		"midnight ends the day": file("Date,Time,x\n", ownRows(func(i int) string {
			return hour(i, "2006-01-02,") + hour(i+1, "15:04")
		})),
		"a day of 25 hours": file("Date,Hour,x\n", timedBy("%s,%d", func(i int) []any {
			return []any{day(i/25, time.DateOnly), 1 + i%25}
		})),
		"weeks of a month": file("Year,Month,Week,x\n", timedBy("%s,%d", func(i int) []any {
			return []any{month(i/4, "2006,1"), 1 + i%4}
		})),
		"ISO weeks beside calendar years": file("Year,Week,x\n", timedBy("%d,%d", func(i int) []any {
			friday := time.Date(2019, 11, 1+7*i, 0, 0, 0, 0, time.UTC)
			_, week := friday.ISOWeek()
			return []any{friday.Year(), week}
		})),
		"a date of revision": file("Updated,Date,x\n", func(i int) string {
			return day(i*37%testRows, "2006-01-02,") + timed(month, time.DateOnly)(i)
		}),
		"scores that look like days": file("Score,x\n", timedBy("%d-%d", func(i int) []any {
			return []any{1 + i*i*i%11%5, 4 - i*i%7%4}
		})),
		"short names of months": file("yyyy,mm,x\n", backwards(timed(month, "2006,1"))),
		"short names of hours":  file("YEAR,MO,DY,HR,x\n", backwards(timed(hour, "2006,1,2,15"))),
		"packed hours":          file("Date,Hour,x\n", backwards(timed(hour, "2006-01-02,1504"))),
		"numbered columns":      file("Year,x\n(1),(2)\n", ownRows(func(i int) string { return fmt.Sprint(1900 + i) })),
		"pandas, saved twice":   file(",Unnamed: 0,x\n", timedBy("%d,%d", func(i int) []any { return []any{i, i} })),
	} {
		t.Run(name, func(t *testing.T) { wantValues(t, mustRead(t, text, options{})) })
	}
	periods := file("Date,Settlement Period,x\n", func(i int) string {
		return fmt.Sprint(day(i/48, time.DateOnly), ",", 1+i%48, ",", point(i))
	})
	wantValues(t, mustRead(t, periods, options{Column: "x"}))
}

func TestTheHeaderOfRNamesTheColumnsAfterTheRowNames(t *testing.T) {
	for _, separator := range []string{" ", "\t", ","} {
		text := file(`"x" "y" "group"`+"\n", func(i int) string { return fmt.Sprintf(`"%d" %s %d "a"`, i+1, point(i), i%7) })
		wantValues(t, mustRead(t, strings.ReplaceAll(text, " ", separator), options{Column: "x"}))
	}
}

func TestMoneyIsReadWithItsSign(t *testing.T) {
	for cell, want := range map[string]float64{
		"(12.5)": -12.5, "$(1,200.50)": -1200.5, "($1,200.50)": -1200.5, "(3.5%)": -3.5, "$-1,200.5": -1200.5,
		"1.200,50-": -1200.5, "12.5-": -12.5, "–12.5": -12.5, "1.200,50 EUR": 1200.5, "CHF 1'200.50": 1200.5,
		"R$ 1.200,50": 1200.5, "₹12,34,567": 1234567,
	} {
		series := mustRead(t, "Year;Profit\n2020;1\n2021;"+cell+"\n2022;3\n", options{})
		if got := series.Values[1]; got != want {
			t.Errorf("%s is read as %v", cell, got)
		}
	}
}

func TestExportsInDoubtAreRefusedWithTheirCause(t *testing.T) {
	withUnit := file("Date,Temp,Rain\n", func(i int) string { return fmt.Sprint(dated(i), " °C,", i%7) })
	_, err := seriesfile.Read(withUnit, options{Column: "Temp"})
	wantRefusal(t, err, "keep a unit in the header")

	for want, text := range map[string]string{
		`choose one of "Rain", "Temp"`: withUnit,
		"is not UTF-8 text":            file(head, func(i int) string { return dated(i) + " \ufffd" }),
		`"(£000)" is not a number`:     file("Sales\n(£000)\n", point),
		"mixes years, quarters":        file(head+"1990,5\n1991,6\n", quarters("%d Q%d")),
		`differ in "Store"`: file("Year,Store,x\n", ownRows(func(i int) string {
			return fmt.Sprint(1950+i/2, ",S", 1+i%2)
		})),
	} {
		_, err := seriesfile.Read(text, options{})
		wantRefusal(t, err, want)
	}
}
