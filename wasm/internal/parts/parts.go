// Package parts lists the page's screens and panels. A new one is a package, and a line here.
package parts

import (
	"engram/wasm/internal/panel"
	"engram/wasm/internal/panel/balance"
	"engram/wasm/internal/panel/canvas"
	"engram/wasm/internal/panel/census"
	"engram/wasm/internal/panel/code"
	"engram/wasm/internal/panel/constants"
	"engram/wasm/internal/panel/corridor"
	"engram/wasm/internal/panel/curve"
	"engram/wasm/internal/panel/data"
	"engram/wasm/internal/panel/descent"
	"engram/wasm/internal/panel/ensemble"
	"engram/wasm/internal/panel/forecast"
	"engram/wasm/internal/panel/form"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/panel/history"
	"engram/wasm/internal/panel/mazeeditor"
	"engram/wasm/internal/panel/motion"
	"engram/wasm/internal/panel/mouse"
	"engram/wasm/internal/panel/network"
	"engram/wasm/internal/panel/population"
	"engram/wasm/internal/panel/push"
	"engram/wasm/internal/panel/result"
	"engram/wasm/internal/panel/starts"
	"engram/wasm/internal/panel/steer"
	"engram/wasm/internal/panel/tape"
	"engram/wasm/internal/panel/versus"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/screen/compare"
	"engram/wasm/internal/screen/home"
	"engram/wasm/internal/screen/landscape"
	"engram/wasm/internal/screen/lessons"
	"engram/wasm/internal/screen/marking"
	"engram/wasm/internal/screen/papers"
	"engram/wasm/internal/screen/task"
)

// Screens are in the order in which they are offered a dropped file.
var Screens = []screen.Kind{home.Kind, compare.Kind, task.Kind, lessons.Kind, landscape.Kind, papers.Kind, marking.Kind}

// Panels are in the order in which they appear. Of the tabs, the first that applies opens
// unasked. A link's hide, tab and focus keys and the Embed dialog all come from this table.
var Panels = []panel.Kind{
	// The picture of the world, and the tools under it.
	history.PictureKind,
	canvas.Kind,
	tape.Kind,
	forecast.Kind,
	forecast.OutlookKind,
	corridor.Kind,
	tape.WriterKind,
	mazeeditor.EntranceKind,
	code.EntranceKind,

	// The tabs beside the world.
	versus.Kind,
	mazeeditor.Kind,
	code.Kind,
	data.Kind,
	ensemble.SelectionKind,
	ensemble.TablesKind,
	network.Kind,
	genes.Kind,
	population.Kind,
	descent.BirthsKind,
	descent.AncestryKind,
	mouse.Kind,
	push.Kind,
	constants.Kind,
	balance.Kind,
	steer.Kind,
	starts.Kind,
	form.Kind,

	// The search, and the result.
	forecast.ErrorsKind,
	forecast.StandingsKind,
	curve.Kind,
	result.Kind,

	// Further down.
	forecast.ScoresKind,
	forecast.FutureKind,
	forecast.RowsKind,
	forecast.GuideKind,
	motion.Kind,
	history.Kind,
	network.StatesKind,
	network.NodesKind,
	census.VarietyKind,
	census.OperatorsKind,
	result.AboutKind,
}
