package sequencefile

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/param"
)

// The decimal marks, as the option decimal names them.
const (
	decimalPoint = "point"
	decimalComma = "comma"
)

var decimalParam = param.Param{Key: "decimal", Kind: param.Choice, Choices: []string{decimalPoint, decimalComma}}

// chooseDecimal settles what a comma inside a number means, unless the user has said.
func (f *file) chooseDecimal(given string) error {
	var hasPoint, commaIsDecimal bool
	commaRow, commaNumber := -1, ""
	for i, cell := range f.cells {
		for _, group := range groupsOf(cell) {
			hasPoint = hasPoint || strings.Contains(group, ".")
			if strings.Contains(group, ",") && looksLikeNumber(group) {
				commaRow, commaNumber = i, group
				commaIsDecimal = commaIsDecimal || !hasThousands(group, ",", ".")
			}
		}
	}

	var err error
	switch {
	case given != "":
		f.decimal, err = param.Canonical(decimalParam, given)
	case commaRow < 0 || hasPoint:
		f.decimal = decimalPoint
	case commaIsDecimal:
		f.decimal = decimalComma
		f.note("Took the comma in a number such as %s for a decimal mark.", input.Quote(commaNumber))
	default:
		err = f.badCell(f.body[commaRow], f.layout.sequence, commaNumber,
			"the comma in %s could be a decimal mark or separate thousands; set decimal to comma or point",
			input.Quote(commaNumber))
	}
	if commaRow >= 0 {
		f.choices = append(f.choices, input.Choice{Option: "decimal", Values: decimalParam.Choices, Value: f.decimal})
	}
	return err
}

// readNumbers returns a cell's numbers as a sequence in canonical form.
func readNumbers(cell, decimal string) (string, *cellFault) {
	numbers := groupsOf(cell)
	for i, written := range numbers {
		value, err := parseNumber(plainNumber(written, decimal))
		if err != nil {
			return "", &cellFault{written, explainNumber(written, decimal)}
		}
		numbers[i] = display.Number(value)
	}
	return Numbers.Join(numbers), nil
}

func explainNumber(written, decimal string) string {
	if isNumeral(plainNumber(written, decimal)) {
		return fmt.Sprintf("%s is beyond the limit of ±%s; use a larger unit",
			input.Quote(written), display.Count(maxNumber))
	}
	return fmt.Sprintf("%s is not a number with a decimal %s; put spaces between the numbers",
		input.Quote(written), decimal)
}

// plainNumber respells a number with a decimal point and no thousands separators. It
// returns "" if a separator is out of place.
func plainNumber(written, decimal string) string {
	mark, separator := ".", ","
	if decimal == decimalComma {
		mark, separator = ",", "."
	}
	plain := strings.ReplaceAll(written, "−", "-")
	if strings.Contains(plain, separator) && !hasThousands(plain, separator, mark) {
		return ""
	}
	return strings.ReplaceAll(strings.ReplaceAll(plain, separator, ""), mark, ".")
}

// hasThousands reports whether a separator cuts a number's whole part into threes, as in 12,345.6.
func hasThousands(number, separator, mark string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimLeft(number, "+-−"), mark)
	parts := strings.Split(whole, separator)
	for _, part := range parts[1:] {
		if len(part) != 3 {
			return false
		}
	}
	return isDigits(parts[0]) && len(parts[0]) <= 3 && parts[0][0] != '0' && !strings.Contains(fraction, separator)
}

// looksLikeNumber reports whether a text is a number with either decimal mark.
func looksLikeNumber(text string) bool {
	return isNumeral(plainNumber(text, decimalPoint)) || isNumeral(plainNumber(text, decimalComma))
}

// isNumeral reports whether a text is a finite number in decimal digits, such as -1.5e3.
func isNumeral(text string) bool {
	if text == "" || strings.Trim(text, "0123456789+-.e") != "" {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

func parseNumber(text string) (float64, error) {
	value, _ := strconv.ParseFloat(text, 64)
	if !isNumeral(text) || math.Abs(value) > maxNumber {
		return 0, fmt.Errorf("%s is not a number within ±%s", input.Quote(text), display.Count(maxNumber))
	}
	return value, nil
}

// Value returns the number that a symbol of [Numbers] stands for.
func Value(symbol string) float32 {
	value, _ := strconv.ParseFloat(symbol, 64) // It was checked when it was read.
	return float32(value)
}
