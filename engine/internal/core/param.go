package core

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Kind is the type of a parameter's value.
type Kind string

// The kinds of parameter.
const (
	Integer  Kind = "integer"
	Real     Kind = "real"
	Integers Kind = "integers" // written 5,15,30
	Reals    Kind = "reals"
	Choice   Kind = "choice"
	Boolean  Kind = "boolean"
	Seed     Kind = "seed" // an unsigned 64-bit integer
	Text     Kind = "text" // left out of a spec while it is empty
)

// Param is one row of a parameter table. Controls, flags, link keys, limits and
// the reference manual all come from these.
//
// A method's row with no Kind changes the default of the task's row of that Key.
type Param struct {
	Key     string `json:"key"`
	Label   string `json:"label"`
	Help    string `json:"help"` // one or two sentences, with the unit
	Kind    Kind   `json:"kind"`
	Default string `json:"default"`
	// Min and Max bound a number, or each number of a list. For Text, Max is
	// the greatest length in bytes.
	Min      float64  `json:"min"`
	Max      float64  `json:"max"`
	MinItems int      `json:"minItems,omitempty"`
	MaxItems int      `json:"maxItems,omitempty"`
	Choices  []string `json:"choices,omitempty"`
	// World marks a key of the task. It can change under a trained model. The
	// catalogue sets it.
	World bool `json:"world,omitempty"`

	// DefaultFor replaces Default where that depends on the rows above.
	DefaultFor func(Values) string `json:"-"`
	// Normalise, if not nil, checks a Text that is not empty and returns its one spelling.
	Normalise func(typed string) (string, error) `json:"-"`
}

// BudgetKey is the key of [Budget].
const BudgetKey = "max-evaluations"

// Budget is the row that every method's table has.
func Budget(evaluations int) Param {
	return Param{
		Key: BudgetKey, Label: "Budget", Kind: Integer, Min: 1, Max: 2e9, Default: strconv.Itoa(evaluations),
		Help: "The most evaluations that the search may spend.",
	}
}

// Canonical checks a value as typed, and returns its one spelling.
func Canonical(p Param, typed string) (string, error) {
	if p.Kind == Text {
		if len(typed) > int(p.Max) {
			return "", BadKey(p.Key, "%d bytes is above the limit of %d", len(typed), int(p.Max))
		}
		if p.Normalise != nil && typed != "" {
			return p.Normalise(typed)
		}
		return typed, nil
	}
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", BadKey(p.Key, "a value is missing")
	}
	switch p.Kind {
	case Seed:
		seed, err := strconv.ParseUint(typed, 10, 64)
		if err != nil {
			return "", BadKey(p.Key, "%s is not a whole number from 0 to %d", Quote(typed), uint64(math.MaxUint64))
		}
		return strconv.FormatUint(seed, 10), nil
	case Boolean:
		return canonicalChoice(p.Key, typed, []string{"true", "false"})
	case Choice:
		return canonicalChoice(p.Key, typed, p.Choices)
	case Integers, Reals:
		return canonicalList(p, typed)
	default:
		return canonicalNumber(p, typed)
	}
}

func canonicalChoice(key, typed string, choices []string) (string, error) {
	choice := strings.ToLower(typed)
	if slices.Contains(choices, choice) {
		return choice, nil
	}
	if hint := Suggest(choice, choices); hint != "" {
		return "", BadKey(key, "unknown value %s%s", Quote(typed), hint)
	}
	return "", BadKey(key, "%s is not one of %s", Quote(typed), strings.Join(choices, ", "))
}

func canonicalList(p Param, typed string) (string, error) {
	switch count := strings.Count(typed, ",") + 1; {
	case p.MinItems == p.MaxItems && count != p.MaxItems:
		return "", BadKey(p.Key, "needs %d numbers separated by commas, and has %d", p.MaxItems, count)
	case count < p.MinItems || count > p.MaxItems:
		return "", BadKey(p.Key, "needs %d to %d numbers separated by commas, and has %d", max(1, p.MinItems), p.MaxItems, count)
	}
	items := strings.Split(typed, ",")
	for i, item := range items {
		var err error
		if items[i], err = canonicalNumber(p, strings.TrimSpace(item)); err != nil {
			return "", err
		}
	}
	return strings.Join(items, ","), nil
}

func canonicalNumber(p Param, typed string) (string, error) {
	x, err := strconv.ParseFloat(typed, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax), math.IsNaN(x):
		return "", BadKey(p.Key, "%s is not a number", Quote(typed))
	case x < p.Min:
		return "", BadKey(p.Key, "%s is below the minimum of %s", FormatNumber(x), FormatNumber(p.Min))
	case x > p.Max:
		return "", BadKey(p.Key, "%s is above the limit of %s", FormatNumber(x), FormatNumber(p.Max))
	case (p.Kind == Integer || p.Kind == Integers) && x != math.Trunc(x):
		return "", BadKey(p.Key, "%s is not a whole number", FormatNumber(x))
	}
	return FormatNumber(x), nil
}

// FormatNumber writes the shortest text that reads back as x, with an exponent
// only where x is very large or small.
func FormatNumber(x float64) string {
	if x == 0 {
		return "0"
	}
	if size := math.Abs(x); size < 1e-5 || size >= 1e15 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
