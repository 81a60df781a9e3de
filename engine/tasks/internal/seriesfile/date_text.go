package seriesfile

// This file reads one cell as a date. The cell is first respelled, so that a short
// table of layouts for time.Parse covers every separator, language and letter case.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A stamp is a cell in one spelling, before the order of its fields is known.
// Both "5. März 2024, 2:30 PM" and "5-mar-2024 14:30" have the fields "5 Mar 2024".
type stamp struct {
	fields  string
	clock   time.Duration // since midnight
	offset  int           // seconds east of UTC
	clocked bool
	valid   bool
}

func newStamp(cell string) stamp {
	var s stamp
	text := startOfRange(withoutFootnote(strings.ToLower(cell)))
	date, clock := cutClock(text)
	if clock != "" {
		s.clock, s.offset, s.clocked = parseClock(clock)
		if !s.clocked {
			return stamp{}
		}
		// Unix writes the year last, as in "Mon Jan 2 15:04:05 UTC 2006".
		if last := clock[strings.LastIndexByte(clock, ' ')+1:]; len(last) == 4 && isDigits(last) {
			date += " " + last
		}
	}
	s.fields, s.valid = respellDate(date)
	if s.fields == "" {
		s.valid = s.valid && s.clocked
	} else {
		s.valid = s.valid && s.clock <= 24*time.Hour
	}
	return s
}

// withoutFootnote removes a mark after a date, as in "2015*", "2015 (p)" and "nov 2017 [note 3]".
func withoutFootnote(text string) string {
	if at := strings.IndexAny(text, "(["); at >= len("2015") {
		text = text[:at]
	}
	return strings.TrimRight(text, "*† ")
}

// startOfRange returns the first of two dates, as in "2021-01-04 - 2021-01-10". Other text stays whole.
func startOfRange(text string) string {
	for _, dash := range []string{" - ", " – ", " to ", "/"} {
		start, end, found := strings.Cut(text, dash)
		if found && len(start) >= len("1/4/21") && len(splitWords(start)) >= 3 && len(splitWords(end)) >= 3 {
			return start
		}
	}
	return text
}

// cutClock divides lower-case text where a time of day starts.
func cutClock(text string) (date, clock string) {
	// The French write 14:30 as 14h30.
	last := strings.LastIndexByte(text, ' ') + 1
	if hours, minutes, _ := strings.Cut(text[last:], "h"); isDigits(hours) && len(hours) <= 2 && len(minutes) == 2 {
		return text[:last], hours + ":" + minutes
	}
	end := strings.IndexByte(text, ':')
	if end < 0 && (strings.HasSuffix(text, "am") || strings.HasSuffix(text, "pm")) {
		end = len(strings.TrimSpace(text[:len(text)-2]))
	}
	if end < 0 {
		return text, ""
	}
	start := len(strings.TrimRight(text[:end], digits))
	if end-start == len("2018") && strings.Count(text, ":") == 1 { // Economists write a quarter as 2018:3.
		return strings.Replace(text, ":", " ", 1), ""
	}
	return text[:start], text[start:]
}

// clockLayouts also take fractions of a second.
var clockLayouts = []string{"15:04:05", "15:04", "3:04:05pm", "3:04pm", "3pm"}

var offsetLayouts = []string{"-07:00", "-0700", "-07"}

// parseClock reads a time of day, and an offset from UTC if one follows. It
// ignores the name of a zone, which is as good as none.
func parseClock(text string) (clock time.Duration, offset int, ok bool) {
	rest := strings.TrimLeft(text, digits+":.,")
	text = text[:len(text)-len(rest)]
	if half := strings.ReplaceAll(strings.TrimSpace(rest), ".", ""); strings.HasPrefix(half, "am") {
		text += "am"
	} else if strings.HasPrefix(half, "pm") {
		text += "pm"
	}
	if sign := strings.IndexAny(rest, "+-"); sign >= 0 {
		written, _, _ := strings.Cut(rest[sign:], " ")
		zoned, _ := parseAny(offsetLayouts, written)
		_, offset = zoned.Zone()
	}
	// A day may end at 24:00, and the time since a logger started goes on from there.
	var wholeDays time.Duration
	hoursText, afterHours, _ := strings.Cut(text, ":")
	if hours, err := strconv.ParseUint(hoursText, 10, 16); err == nil && hours >= 24 {
		wholeDays = time.Duration(hours-hours%24) * time.Hour
		text = fmt.Sprint(hours%24, ":", afterHours)
	}
	parsed, ok := parseAny(clockLayouts, text)
	return wholeDays + parsed.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)), offset, ok
}

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if parsed, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return parsed, true
		}
	}
	return time.Time{}, false
}

// respellDate keeps the numbers and the month of a date, with spaces between them.
// A quarter or a half-year becomes its first month, and a week the likes of "W5".
func respellDate(text string) (string, bool) {
	const dividers = "-–/.,'_ \u00a0\u202f"
	if strings.ContainsFunc(text, func(r rune) bool { return isPunctuation(r) && !strings.ContainsRune(dividers, r) }) {
		return "", false
	}
	var fields []string
	hasOtherWords := false
	hasPeriod := false
	parts := withoutRomanNumeral(splitWords(text))
	for i := 0; i < len(parts); i++ {
		word := parts[i]
		if i+1 < len(parts) {
			if period := periodNamed(word, parts[i+1]); period != "" {
				fields = append(fields, period)
				hasPeriod = true
				i++
				continue
			}
		}
		switch month := monthNamed(word); {
		case isDigits(word):
			fields = append(fields, word)
		case month != "":
			fields = append(fields, month)
		case word != "fy":
			hasOtherWords = true
		}
	}
	if hasPeriod {
		fields = withoutSecondYear(fields)
	}
	if len(fields) == 4 && fields[0] == "Mar" { // Before a whole date it is Tuesday, in French, Spanish or Italian.
		fields = fields[1:]
	}
	// Beside a date, another word is a weekday or the like. Beside less, as in "Store 12", it is a label.
	hasYear := slices.ContainsFunc(fields, func(field string) bool { return len(field) >= 4 })
	hasMonth := slices.ContainsFunc(fields, func(field string) bool { return !isDigits(field) })
	isWholeDate := len(fields) >= 3 || len(fields) == 2 && (hasYear || hasMonth) || len(fields) == 1 && len(fields[0]) == 8
	return strings.Join(fields, " "), isWholeDate || !hasOtherWords
}

var romanNumerals = []string{"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"}

// withoutRomanNumeral writes in digits a quarter or a month that stands beside its year, as in "2018 iv".
func withoutRomanNumeral(parts []string) []string {
	isYear := func(part string) bool { return len(part) == len("2018") && isDigits(part) }
	if !slices.ContainsFunc(parts, isYear) {
		return parts
	}
	for i, part := range parts {
		if at := slices.Index(romanNumerals, part); at >= 0 {
			parts[i] = strconv.Itoa(at + 1)
		}
	}
	return parts
}

// withoutSecondYear keeps only the start of a fiscal year, as in "Q1 2018/19".
func withoutSecondYear(fields []string) []string {
	for i := 1; i < len(fields); i++ {
		if len(fields[i-1]) == len("2018") && firstOfTwoYears(fields[i-1]+" "+fields[i]) != "" {
			return slices.Delete(fields, i, i+1)
		}
	}
	return fields
}

// splitWords returns the runs of digits and the runs of letters.
func splitWords(text string) []string {
	var parts []string
	for {
		text = strings.TrimLeftFunc(text, isPunctuation)
		if text == "" {
			return parts
		}
		rest := strings.TrimLeftFunc(text, unicode.IsDigit)
		if rest == text {
			rest = strings.TrimLeftFunc(text, unicode.IsLetter)
		}
		parts = append(parts, text[:len(text)-len(rest)])
		text = rest
	}
}

// periodNamed respells two words that number a part of the year, or returns "".
func periodNamed(word, next string) string {
	if len(word) == 1 && (next == "q" || next == "quartal") { // The number comes first in "1Q 2024".
		word, next = next, word
	}
	if len(next) > 2 || !isDigits(next) {
		return ""
	}
	number, _ := strconv.Atoi(next)
	months := 0
	switch word {
	case "w", "wk", "week", "kw", "cw":
		return fmt.Sprint("W", number)
	case "m":
		months = 1
	case "q", "qtr", "quarter", "quartal", "t", "trim", "trimestre":
		months = 3
	case "h", "s":
		months = 6
	}
	if months == 0 || number < 1 || number*months > 12 {
		return ""
	}
	return time.Month((number-1)*months + 1).String()[:3]
}

// monthNames are in English, German, French, Spanish, Italian, Portuguese and Dutch.
var monthNames = [12][]string{
	{"january", "januar", "jänner", "janvier", "enero", "gennaio", "janeiro", "januari"},
	{"february", "februar", "février", "febrero", "febbraio", "fevereiro", "februari"},
	{"march", "märz", "maerz", "mrz", "mars", "marzo", "março", "maart", "mrt"},
	{"april", "avril", "abril", "aprile"},
	{"may", "mai", "mayo", "maggio", "maio", "mei"},
	{"june", "juni", "juin", "junio", "giugno", "junho"},
	{"july", "juli", "juillet", "julio", "luglio", "julho"},
	{"august", "août", "aout", "agosto", "augustus"},
	{"september", "septembre", "septiembre", "settembre", "setembro"},
	{"october", "oktober", "octobre", "octubre", "ottobre", "outubro"},
	{"november", "novembre", "noviembre", "novembro"},
	{"december", "dezember", "décembre", "diciembre", "dicembre", "dezembro"},
}

// monthNamed returns the likes of "Mar" for a month's name in lower case, or for
// three or more of its first letters. For any other word it returns "".
func monthNamed(word string) string {
	if len(word) < 3 || !unicode.IsLetter(rune(word[0])) {
		return ""
	}
	for i, names := range monthNames {
		if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, word) }) {
			return time.Month(i + 1).String()[:3]
		}
	}
	return ""
}

// isDate is true of a date, a month or a time of day that is not also a plain number.
func isDate(cell string) bool {
	s := newStamp(cell)
	return s.valid && !isNumber(cell) && slices.ContainsFunc(layouts, func(l layout) bool {
		_, fits := l.parse(s)
		return fits
	})
}
