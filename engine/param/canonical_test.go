package param_test

import (
	"strings"
	"testing"

	"engram/engine/param"
)

func TestARealMayHaveADecimalComma(t *testing.T) {
	ridge := param.Param{Key: "ridge", Kind: param.Real, Min: -1e6, Max: 1e6}
	for typed, want := range map[string]string{
		"0,9": "0.9", ",5": "0.5", "-1,25": "-1.25", "0,001": "0.001", "-0,125": "-0.125",
		"1234,567": "1234.567", "1,2500": "1.25", "1,5e2": "150", "2,5e1": "25", "1.000": "1",
	} {
		if got, err := param.Canonical(ridge, typed); got != want || err != nil {
			t.Errorf("%q is read as %q with error %v, want %s", typed, got, err, want)
		}
	}
	for typed, want := range map[string]string{
		"1,000":     `ridge: the comma in "1,000" could mark thousands or decimals; write 1000 or 1.000`,
		"-250,125":  "could mark thousands or decimals",
		"1,2,3":     `"1,2,3" is not a number`,
		"1.000,5":   `"1.000,5" is not a number`,
		"a,b":       `"a,b" is not a number`,
		"2000000,5": "2000000.5 is above the limit",
	} {
		if _, err := param.Canonical(ridge, typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %s", typed, err, want)
		}
	}
}

func TestACommaInAListSeparatesItsNumbers(t *testing.T) {
	lengths := param.Param{Key: "lengths", Kind: param.Reals, Max: 10, MinItems: 1, MaxItems: 2}
	if got, err := param.Canonical(lengths, "0,9"); got != "0,9" || err != nil {
		t.Errorf("the list is read as %q with error %v", got, err)
	}
}
