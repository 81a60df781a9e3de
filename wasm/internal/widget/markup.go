package widget

import (
	"strconv"

	"github.com/vugu/vugu"

	"engram/chart"
)

// Either is the conditional expression that an attribute needs.
func Either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// Aria writes a state for an ARIA attribute. Vugu would write a bool as the attribute's name.
func Aria(state bool) string { return strconv.FormatBool(state) }

// Signed writes a number shortly, with a true minus sign.
func Signed(x float64) string { return chart.Short(x) }

// Typed returns the value of the control that an event came from.
func Typed(event vugu.DOMEvent) string { return event.JSEventTarget().Get("value").String() }

// TypedNumber is [Typed] for a slider or a menu of numbers.
func TypedNumber(event vugu.DOMEvent) float64 {
	x, _ := strconv.ParseFloat(Typed(event), 64) // The control allows only numbers.
	return x
}

// TypedInt is [TypedNumber] for whole numbers.
func TypedInt(event vugu.DOMEvent) int { return int(TypedNumber(event)) }

// Ticked returns the state of the checkbox that an event came from.
func Ticked(event vugu.DOMEvent) bool { return event.JSEventTarget().Get("checked").Bool() }

// Picked returns what was picked from a menu of actions, and puts the menu back to its heading.
func Picked(event vugu.DOMEvent) string {
	defer event.JSEventTarget().Set("selectedIndex", 0)
	return Typed(event)
}

// Toggle handles a click on a <summary>. The toggle event would come too late: a render
// before it would fold the section again.
func Toggle(event vugu.DOMEvent, open *bool) {
	event.PreventDefault()
	*open = !*open
}

// UpTo returns the numbers from 1 to n.
func UpTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}

// MenuItem is a line of a menu.
type MenuItem struct {
	Index  int // what the line stands for
	Name   string
	Chosen bool
}
