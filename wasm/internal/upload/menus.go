package upload

import (
	"slices"
	"strconv"
	"strings"

	"engram/engine/input"
	"engram/wasm/call"
)

// Menu is the control of one choice that the reader offers.
type Menu struct {
	ID     string // unique among the menus, such as "column" or "where-2"
	Option string // the reader's, as the command line spells it
	Label  string
	Items  []Item
	Chosen int // the index of an item, or −1 if the visitor must still choose
}

// Item is one line of a menu.
type Item struct {
	Label string
	Pick  call.Pick
}

var optionLabels = map[string]string{
	"column": "Column", "where": "Rows", "decimal": "Decimal mark", "dates": "Dates", "gaps": "Gaps", "symbols": "Symbols",
}

// itemLabels words the values that are the reader's own. The others come from the file.
var itemLabels = map[call.Pick]string{
	{Option: "decimal", Value: "point"}:      "Point: 1,234.5",
	{Option: "decimal", Value: "comma"}:      "Comma: 1.234,5",
	{Option: "dates", Value: "dmy"}:          "Day first",
	{Option: "dates", Value: "mdy"}:          "Month first",
	{Option: "gaps", Value: "fill"}:          "Fill them",
	{Option: "gaps", Value: "refuse"}:        "Refuse them",
	{Option: "symbols", Value: "characters"}: "Characters",
	{Option: "symbols", Value: "words"}:      "Words",
	{Option: "symbols", Value: "numbers"}:    "Numbers",
}

// Menus returns a menu for each choice that matters for the text.
func (u *Upload) Menus() (menus []Menu) {
	seen := map[string]int{}
	for _, choice := range u.Choices {
		menu := newMenu(choice)
		seen[choice.Option]++
		if count := seen[choice.Option]; count > 1 {
			menu.ID += "-" + strconv.Itoa(count)
		}
		menus = append(menus, menu)
	}
	return menus
}

func newMenu(choice input.Choice) Menu {
	menu := Menu{
		ID: choice.Option, Option: choice.Option, Label: optionLabels[choice.Option],
		Chosen: slices.Index(choice.Values, choice.Value),
	}
	for _, value := range choice.Values {
		item := Item{Label: value, Pick: call.Pick{Option: choice.Option, Value: value}}
		if label, worded := itemLabels[item.Pick]; worded {
			item.Label = label
		} else if choice.Option == "where" {
			item.Label = strings.Replace(value, "=", ": ", 1)
		}
		menu.Items = append(menu.Items, item)
	}
	return menu
}

// Question asks for the column or the rows, if the reader waits for the visitor to
// choose them. That is no fault of the file. Otherwise it is "".
func (u *Upload) Question() string {
	if u.Fault == nil {
		return ""
	}
	for _, choice := range u.Choices {
		switch {
		case choice.Value != "":
		case choice.Option == "column":
			return "There is more than one column to forecast. Choose one."
		case choice.Option == "where":
			return "The file holds more than one series. Choose the rows to keep."
		}
	}
	return ""
}

// Trouble returns why the text was refused, unless that is a [Upload.Question].
func (u *Upload) Trouble() string {
	if u.Fault == nil || u.Question() != "" {
		return ""
	}
	return u.Fault.Error()
}
