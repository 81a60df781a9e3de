package app

import (
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/course"
	"engram/engine/param"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/screen"
)

// Visit shows what an address says. If that is refused, what is on screen stays.
func (a *App) Visit(address string, arrival screen.Arrival) {
	a.opening.Cancel()
	visit := screen.Visit{Address: strings.TrimPrefix(address, "#"), Arrival: arrival}
	var err error
	visit.Keys, visit.Options, err = engine.SplitLink(address)
	if err == nil {
		err = a.checkOptions(visit.Options)
	}
	if err == nil {
		err = a.route(visit)
	}
	if err == nil {
		return
	}
	if a.current == nil {
		a.salvage(visit)
	}
	a.Fail(engine.PublicError(err)) // The host gave the address, so it is told the whole cause.
}

func (a *App) route(visit screen.Visit) error {
	name := visit.Options["screen"]
	switch {
	case name == screen.Home || name == screen.Task || name != "" && a.screenNamed(name) == nil:
		return &engine.InputError{Key: "screen", Message: "there is no screen " + strconv.Quote(name)}
	case name != "" && name != screen.Marking && visit.Options[course.TextKey] != "":
		return &engine.InputError{Key: course.TextKey, Message: "applies to a task, and not to the screen " + name}
	case name != "":
	case len(visit.Keys) == 0 && !visit.Options.Embedded() && visit.Options[course.TextKey] == "":
		name = screen.Home
	default:
		name = screen.Task
	}
	return a.screenNamed(name).Open(visit)
}

func (a *App) checkOptions(options screen.Options) error {
	return CheckOptions(options, a.kinds, a.panels)
}

// CheckOptions refuses a name that is no panel, or no key.
func CheckOptions(options screen.Options, screens []screen.Kind, panelKinds []panel.Kind) error {
	var groups, panels, tabs, focusable []string
	for _, group := range panel.AllGroups {
		groups = append(groups, group.Name)
	}
	for _, kind := range panelKinds {
		panels = append(panels, kind.Name)
		if kind.Place == panel.Side {
			tabs = slices.Concat(tabs, []string{kind.Name}, kind.Views)
		}
		if kind.Place != panel.Tool && !slices.Contains(focusable, kind.Name) {
			focusable = append(focusable, kind.Name)
		}
	}
	refuse := func(key, name string, known []string) error {
		return &engine.InputError{Key: key, Message: strconv.Quote(name) + " is not one of " + strings.Join(known, ", ")}
	}
	for _, name := range options.List("hide") {
		if !slices.Contains(groups, name) && !slices.Contains(panels, name) {
			return refuse("hide", name, groups)
		}
	}
	if name := options["tab"]; name != "" && !slices.Contains(tabs, name) {
		return refuse("tab", name, tabs)
	}
	if name := options["focus"]; name != "" && !slices.Contains(focusable, name) {
		return refuse("focus", name, focusable)
	}
	for _, key := range options.List("lock") {
		isParam := slices.ContainsFunc(engine.Builtin().Params(), func(p param.Param) bool { return p.Key == key })
		isOwn := slices.ContainsFunc(screens, func(kind screen.Kind) bool { return slices.Contains(kind.OwnKeys, key) })
		if key != "task" && key != "method" && !isParam && !isOwn {
			return &engine.InputError{Key: "lock", Message: "there is no key " + strconv.Quote(key)}
		}
	}
	return nil
}

// salvage finds something to show when the first address is refused. Each option that is
// valid still holds, so that a slip in one does not undo the locks.
func (a *App) salvage(visit screen.Visit) {
	valid := screen.Options{}
	for key, value := range visit.Options {
		values := []string{value}
		if key == "hide" || key == "lock" {
			values = visit.Options.List(key)
		}
		values = slices.DeleteFunc(values, func(value string) bool { return a.checkOptions(screen.Options{key: value}) != nil })
		valid[key] = strings.Join(values, ",")
	}
	delete(valid, course.TextKey) // Work on half an assignment could not be marked.
	visit.Options = valid
	if valid["screen"] == "" && a.Tasks().Salvage(visit) {
		return
	}
	if err := a.screenNamed(screen.Home).Open(visit); err != nil {
		panic(err) // The first screen needs nothing from the link.
	}
}

// Enter implements [screen.Page].
func (a *App) Enter(next screen.Screen, visit screen.Visit) {
	if a.current != nil && next != a.current {
		a.device.ScrollToTop()
		if !a.device.Traits().Framed {
			a.device.Focus("#app h1") // The link that led here may be gone.
		}
	}
	a.current = next
	a.visit = visit
	a.Dialog = ""
	a.opening.Cancel()
	a.Dismiss()
}

// Rewrite implements [screen.Page].
func (a *App) Rewrite(push bool) {
	writer, writes := a.current.(screen.Writer)
	if !writes {
		return
	}
	a.visit.Address = engine.JoinLink(writer.Keys(), a.visit.Options.Lasting())
	a.device.SetAddress(a.visit.Address, push)
}
