package ui

import (
	"strconv"

	"github.com/vugu/vugu"

	"engram/chart"
	"engram/engine"
	"engram/wasm/internal/lab"
)

// What the markup of several components calls.

// either is the conditional expression that an attribute needs.
func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func playIcon(playing bool) string { return either(playing, "#hold", "#triangle") }

func barClass(busy bool) string { return either(busy, "bar", "bar idle") }

// aria writes a state for an ARIA attribute, where Vugu would write a bool as
// the attribute's name.
func aria(state bool) string { return strconv.FormatBool(state) }

// typed returns the value of the control that an event came from.
func typed(event vugu.DOMEvent) string { return event.JSEventTarget().Get("value").String() }

// typedNumber is typed for a slider or a menu of numbers.
func typedNumber(event vugu.DOMEvent) float64 {
	x, _ := strconv.ParseFloat(typed(event), 64)
	return x
}

// ticked returns the state of the checkbox that an event came from.
func ticked(event vugu.DOMEvent) bool { return event.JSEventTarget().Get("checked").Bool() }

// chosen returns what was picked from a menu of actions, and puts the menu back to its heading.
func chosen(event vugu.DOMEvent) string {
	defer event.JSEventTarget().Set("selectedIndex", 0)
	return typed(event)
}

// upTo returns the numbers from 1 to n.
func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}

// toggle handles a click on a <summary>. The toggle event would come too late:
// a render before it would fold the section again.
func toggle(event vugu.DOMEvent, open *bool) {
	event.PreventDefault()
	*open = !*open
}

func ordinal(row int) string { return strconv.Itoa(row + 1) }

// signed writes a number with a true minus sign.
func signed(x float64) string { return chart.Short(x) }

func verdict(scores *engine.Result) string {
	if scores == nil {
		return ""
	}
	return lab.Verdict(*scores)
}

func verdictClass(scores *engine.Result) string {
	return either(scores != nil && scores.Solved, "badge good", "badge bad")
}

// menuItem is a case or a node in a menu.
type menuItem struct {
	Index  int // −1 for an item that is neither
	Name   string
	Chosen bool
}
