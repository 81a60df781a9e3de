package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"engram/engine"
	"engram/engine/input"
)

// savings are the common ways in which one text differs from file to file.
var savings = map[string]func(string) string{
	"as typed":         func(text string) string { return text },
	"Windows":          func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"old Macintosh":    func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
	"no last line end": strings.TrimSpace,
	"byte-order mark":  func(text string) string { return "\ufeff" + text },
	"UTF-16":           func(text string) string { return inUTF16(text, unicode.LittleEndian) },
	"UTF-16, big end":  func(text string) string { return inUTF16(text, unicode.BigEndian) },
	"upper case":       strings.ToUpper,
	"lower case":       strings.ToLower,
	"empty rows":       func(text string) string { return "\n \n" + strings.ReplaceAll(text, "\n\n", "\n\n\n") + "\n\n" },
	"a title":          func(text string) string { return "Saved on Friday\n\n" + text },
}

func inUTF16(text string, order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestSeriesAndMazesReadAlikeHoweverSaved(t *testing.T) {
	table, column := "Month,Sales\n", "Sales\n"
	for i := range 60 {
		value := fmt.Sprint(float64(i*i%37)+0.5, "\n")
		table += time.Date(2019, time.Month(1+i), 1, 0, 0, 0, 0, time.UTC).Format("Jan 2006,") + value
		column += value
		if i%25 == 24 {
			table += "\n"
		}
	}
	for _, c := range [][2]string{{"series", table}, {"series", column}, {"maze", "C.C\n#v#\n#.#\n\n>.C\n"}} {
		task, text := c[0], c[1]
		want, err := engine.Builtin().ReadData(task, text, input.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for name, save := range savings {
			got, err := engine.Builtin().ReadData(task, save(text), input.Options{})
			if err != nil || fmt.Sprint(got.Keys) != fmt.Sprint(want.Keys) {
				t.Errorf("%s, %s: got %v, %v; want %v", task, name, got.Keys, err, want.Keys)
			}
		}
	}
}

func oneOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// randomDates returns evenly spaced dates, and the layouts that keep them apart.
func randomDates(random *rand.Rand, count int) (dates []time.Time, layouts []string) {
	start := time.Date(1950+random.IntN(70), time.Month(1+random.IntN(12)), 1+random.IntN(28), 0, 0, 0, 0, time.UTC)
	layouts = []string{
		time.DateOnly, "2006/1/2", "02/01/2006", "1/2/2006", "1/2/06", "02.01.06", "06-01-02", "02-Jan-06",
		"Jan 2, 2006", "Mon 2 January 2006", "20060102", time.RFC3339,
	}
	var next func(time.Time) time.Time
	switch random.IntN(4) {
	case 0:
		next = func(date time.Time) time.Time { return date.Add(time.Hour) }
		layouts = []string{time.DateTime, time.RFC3339, "1/2/06 3:04 PM", "02.01.2006 15:04", "2-Jan-06 15:04"}
	case 1:
		days := oneOf(random, 1, 7)
		next = func(date time.Time) time.Time { return date.AddDate(0, 0, days) }
	case 2: // working days
		start = start.AddDate(0, 0, 1-int(start.Weekday()))
		next = func(date time.Time) time.Time {
			if date.Weekday() == time.Friday {
				return date.AddDate(0, 0, 3)
			}
			return date.AddDate(0, 0, 1)
		}
	default:
		months := oneOf(random, 1, 3)
		next = func(date time.Time) time.Time { return date.AddDate(0, months, 0) }
		layouts = append(layouts, "2006-01", "1/2006", "Jan-06", "January 2006", "200601", "2006M01")
	}
	for date := start; len(dates) < count; date = next(date) {
		dates = append(dates, date)
	}
	return dates, layouts
}

// spellNumber writes a value with a decimal mark, and perhaps a mark between its thousands.
func spellNumber(value float64, decimals int, mark, thousands string) string {
	whole, fraction, marked := strings.Cut(strconv.FormatFloat(value, 'f', decimals, 64), ".")
	if len(strings.TrimPrefix(whole, "-")) > 3 {
		whole = whole[:len(whole)-3] + thousands + whole[len(whole)-3:]
	}
	if marked {
		return whole + mark + fraction
	}
	return whole
}

// randomSeriesFile writes a random series as a program in some country would. It
// returns the file, and the canonical text of its values.
func randomSeriesFile(random *rand.Rand) (file, canonical string) {
	dates, layouts := randomDates(random, 50+random.IntN(100))
	layout := oneOf(random, layouts...)
	separator := oneOf(random, ",", ";", "\t", "|")
	mark, thousands := ".", oneOf(random, "", ",", "'")
	if random.IntN(2) == 0 {
		mark, thousands = ",", oneOf(random, "", ".", "\u00a0")
	}
	decimals := random.IntN(4)
	low := oneOf(random, 0, -5000, 1000)
	quoteAll := random.IntN(3) == 0
	line := func(cells ...string) string {
		for i, cell := range cells {
			if quoteAll || strings.Contains(cell, separator) {
				cells[i] = `"` + cell + `"`
			}
		}
		return strings.Join(cells, separator) + "\n"
	}

	var rows []string
	for _, date := range dates {
		rounded := strconv.FormatFloat(float64(low)+1+20_000*random.Float64(), 'f', decimals, 64)
		value, _ := strconv.ParseFloat(rounded, 64)
		value += 0 // Adding zero turns −0 into 0.
		canonical += strconv.FormatFloat(value, 'f', -1, 64) + "\n"
		rows = append(rows, line(date.Format(layout), spellNumber(value, decimals, mark, thousands)))
	}
	switch random.IntN(4) {
	case 0:
		slices.Reverse(rows)
	case 1:
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	case 2:
		slices.Sort(rows)
	}
	title := oneOf(random, "", "Sales in 2024\n", line("Sales", "")+line("", ""), line("Exported", "2024-01-05")+"\n")
	header := oneOf(random, "", line("Date", "Sales"), line("when", "Umsätze"), line("Date", "Sales")+line("", "(kg)"))
	foot := oneOf(random, "", line("Total", "7"), "\nSource: the till\n")
	return title + header + strings.Join(rows, "") + foot, canonical
}

func TestASeriesInAnyFormIsNeverMisreadInSilence(t *testing.T) {
	const forms = 600
	var ways []string
	for name := range savings {
		ways = append(ways, name)
	}
	slices.Sort(ways)

	doubts := 0
	for seed := range uint64(forms) {
		random := rand.New(rand.NewPCG(seed, 0))
		text, want := randomSeriesFile(random)
		file := savings[oneOf(random, ways...)](text)
		reading, err := engine.Builtin().ReadData("series", file, input.Options{})
		if err == nil && reading.Data == want {
			continue
		}

		// The reader must name its doubt, and offer the choice that gives the right values.
		doubts++
		said := strings.Join(reading.Notes, " ")
		if fault, ok := errors.AsType[*engine.InputError](err); ok {
			said = fault.Message
		}
		settled := slices.ContainsFunc(reading.Choices, func(choice input.Choice) bool {
			return strings.Contains(said, "--"+choice.Option) && slices.ContainsFunc(choice.Values, func(value string) bool {
				options := map[string]input.Options{"decimal": {Decimal: value}, "dates": {Dates: value}}[choice.Option]
				again, _ := engine.Builtin().ReadData("series", file, options)
				return again.Data == want
			})
		})
		if !settled {
			t.Errorf("seed %d: got %.30q, want %.30q. The reader said %q of\n%.150s", seed, reading.Data, want, said, text)
		}
	}
	if doubts > forms/10 {
		t.Errorf("%d of %d forms needed an option", doubts, forms)
	}
	t.Logf("%d of %d forms needed an option", doubts, forms)
}
