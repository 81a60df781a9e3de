// Package widget has the small Vugu components that every screen uses, and what their
// markup calls. They know nothing of tasks or models.
//
// A component is markup in a .vugu file, and a struct of the same name in a Go file.
// scripts/generate writes the _vgen.go file between them. These rules hold for the
// markup of every package:
//
//   - Vugu matches elements by position, so a vg-if that toggles would shift its later
//     siblings and cost them their focus. Each therefore sits last in its parent, or in
//     a <div class="slot">.
//   - Vugu makes a component anew when a sibling comes or goes. So whatever must last
//     is in a struct that someone else holds, and that vg-comp puts on the page.
//   - A line break between two tags is no space.
//   - No element has a style attribute, which a strict content security policy forbids.
//   - Renders are merged, so a handler may fire on a control that the state has already
//     outgrown, as in a double click. It must check what it relies on.
package widget
