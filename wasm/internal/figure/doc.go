// Package figure draws the page's charts and diagrams as SVG. Each is a plain function
// of its data and a width in pixels, so native tests can call it. A figure that can be
// clicked has a method that turns a point back into a frame, a node or a square.
//
// A frame is one moment of a replay, and the playhead is the frame on show.
package figure
