package param

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
)

// Canonical checks a value as a user typed it, and returns its canonical
// spelling: the same text for everything that means the same, such as "0.5" for
// " .50". Its errors are of type [*input.Error].
func Canonical(p Param, typed string) (string, error) {
	if p.Kind == Text {
		return canonicalText(p, typed)
	}
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", input.KeyErrorf(p.Key, "a value is missing")
	}
	switch p.Kind {
	case Seed:
		return canonicalSeed(p.Key, typed)
	case Boolean:
		return canonicalChoice(p.Key, typed, []string{"true", "false"})
	case Choice:
		return canonicalChoice(p.Key, typed, p.Choices)
	case Integers, Reals:
		return canonicalList(p, typed)
	case Real:
		return canonicalReal(p, typed)
	default:
		return canonicalNumber(p, typed)
	}
}

func canonicalText(p Param, typed string) (string, error) {
	if len(typed) > int(p.Max) {
		return "", input.KeyErrorf(p.Key, "%d bytes is above the limit of %d", len(typed), int(p.Max))
	}
	if p.Normalise != nil && typed != "" {
		return p.Normalise(typed)
	}
	return typed, nil
}

func canonicalSeed(key, typed string) (string, error) {
	seed, err := strconv.ParseUint(typed, 10, 64)
	if err != nil {
		return "", input.KeyErrorf(key, "%s is not a whole number from 0 to %d", input.Quote(typed), uint64(math.MaxUint64))
	}
	return strconv.FormatUint(seed, 10), nil
}

func canonicalChoice(key, typed string, choices []string) (string, error) {
	choice := strings.ToLower(typed)
	if slices.Contains(choices, choice) {
		return choice, nil
	}
	if hint := input.Suggest(choice, choices); hint != "" {
		return "", input.KeyErrorf(key, "unknown value %s%s", input.Quote(typed), hint)
	}
	return "", input.KeyErrorf(key, "%s is not one of %s", input.Quote(typed), strings.Join(choices, ", "))
}

func canonicalList(p Param, typed string) (string, error) {
	count := strings.Count(typed, ",") + 1
	if p.MinItems == p.MaxItems && count != p.MaxItems {
		return "", input.KeyErrorf(p.Key, "needs %d numbers separated by commas, and has %d", p.MaxItems, count)
	}
	if count < p.MinItems || count > p.MaxItems {
		return "", input.KeyErrorf(p.Key, "needs %d to %d numbers separated by commas, and has %d",
			max(1, p.MinItems), p.MaxItems, count)
	}
	numbers := make([]string, 0, count)
	for item := range strings.SplitSeq(typed, ",") {
		number, err := canonicalNumber(p, strings.TrimSpace(item))
		if err != nil {
			return "", err
		}
		numbers = append(numbers, number)
	}
	return strings.Join(numbers, ","), nil
}

// canonicalReal also takes a comma for the decimal point, since a phone's keypad
// offers nothing else in much of Europe.
func canonicalReal(p Param, typed string) (string, error) {
	whole, fraction, hasComma := strings.Cut(typed, ",")
	withPoint := whole + "." + fraction
	if !hasComma || !isNumber(withPoint) {
		return canonicalNumber(p, typed)
	}
	if mayGroupThousands(whole, fraction) {
		return "", input.KeyErrorf(p.Key, "the comma in %s could mark thousands or decimals; write %s or %s",
			input.Quote(typed), whole+fraction, withPoint)
	}
	return canonicalNumber(p, withPoint)
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return !errors.Is(err, strconv.ErrSyntax)
}

// mayGroupThousands reports whether the two sides of a comma could be groups of
// digits, as in 1,000. Nobody writes 0,001 or 1234,567 in that way.
func mayGroupThousands(before, after string) bool {
	before = strings.TrimLeft(before, "+-")
	isFirstGroup := len(before) >= 1 && len(before) <= 3 && before[0] != '0'
	isLaterGroup := len(after) == 3 && strings.Trim(after, "0123456789") == ""
	return isFirstGroup && isLaterGroup
}

func canonicalNumber(p Param, typed string) (string, error) {
	x, err := strconv.ParseFloat(typed, 64)
	if errors.Is(err, strconv.ErrSyntax) || math.IsNaN(x) {
		return "", input.KeyErrorf(p.Key, "%s is not a number", input.Quote(typed))
	}
	number := display.Number(x)
	switch {
	case x < p.Min:
		return "", input.KeyErrorf(p.Key, "%s is below the minimum of %s", number, display.Number(p.Min))
	case x > p.Max:
		return "", input.KeyErrorf(p.Key, "%s is above the limit of %s", number, display.Number(p.Max))
	case (p.Kind == Integer || p.Kind == Integers) && x != math.Trunc(x):
		return "", input.KeyErrorf(p.Key, "%s is not a whole number", number)
	}
	return number, nil
}
