package figure_test

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"engram/chart"
	"engram/engine"
	"engram/engine/task"
	"engram/site"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/inside"
	"engram/wasm/playback"
)

// checkDrawing bounds a drawing's size by its area, however long the replay is.
func checkDrawing(t *testing.T, what string, drawing *chart.SVG) {
	t.Helper()
	text := drawing.String()
	mostBytes := int(4 * drawing.Width * drawing.Height)
	err := xml.Unmarshal([]byte(text), new(struct{}))
	if err != nil || len(text) > mostBytes || strings.Contains(text, "NaN") {
		t.Errorf("%s: %d bytes, error %v: %.200s", what, len(text), err, text)
	}
}

// modelOf returns the trained example for some keys of a link, or trains a model if they set a budget.
func modelOf(t *testing.T, keys string) *engine.Model {
	t.Helper()
	link, err := engine.ParseLink(keys)
	if err != nil {
		t.Fatal(err)
	}
	result, _ := site.Example(link.Spec)
	if strings.Contains(keys, "max-evaluations") {
		result, err = engine.Run(t.Context(), link.Spec, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
	}
	model, err := engine.Load(link.Spec, result.Model)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func play(t *testing.T, model *engine.Model, scene engine.Scene) *playback.Replay {
	t.Helper()
	replay, err := playback.Of(model.Replay(scene))
	if err != nil {
		t.Fatal(err)
	}
	return replay
}

func TestEveryKindOfNetworkIsDrawnSmallAndCanBeClicked(t *testing.T) {
	for _, keys := range []string{
		"task=t-maze-signal&corridor=10000", "task=three-branch&hidden=16&states=4", "task=anbncn", "task=majority",
		"task=double-pole&method=esp&max-evaluations=300",
		"task=t-maze-signal&method=neat&max-evaluations=300", "task=t-maze-signal&method=ctrnn&max-evaluations=300",
		"task=anbncn&method=lstm&max-evaluations=9", "task=anbncn&method=evolino&cells=16&max-evaluations=9",
		"task=many-branch&hidden=32&states=8&max-evaluations=100", "task=majority&states=1&max-evaluations=100",
	} {
		model := modelOf(t, keys)
		shown := play(t, model, engine.Scene{})
		comparison := inside.Compare(shown.Cases[:2], shown, play(t, model, engine.Scene{Case: 1}))
		if shown.Cart != nil {
			comparison = inside.Compare(shown.Cases[:1], shown)
		}
		memory, remembers := comparison.Memory(inside.Place{})
		chosen := slices.IndexFunc(comparison.Nodes, func(n task.Node) bool { return n.Layer > 0 })
		last := shown.Frames - 1
		for _, width := range []float64{300, 580} {
			network := figure.Network{Inside: shown.Inside, Frame: last, Chosen: chosen, Memory: chosen, Height: 200}
			checkDrawing(t, keys, network.Draw(width))
			if node := network.Nodes[network.NodeAt(width, width, 100)]; node.Layer != 2 {
				t.Errorf("%s: a click at the right edge chooses %+v", keys, node)
			}
			for _, every := range []bool{false, true} {
				states := figure.States{
					Comparison: comparison, Every: every, Chosen: chosen, Memory: memory, Remembers: remembers,
				}
				checkDrawing(t, keys, states.Draw(width))
				checkDrawing(t, keys, states.Playhead(width, last))
				node, frame := states.At(width, width, 1e4)
				if frame != last || every && node != len(network.Nodes)-1 {
					t.Errorf("%s: a click at the bottom right is node %d and frame %d of %d", keys, node, frame, last)
				}
			}
		}
	}
}

func TestEveryShapeOfEnsembleIsDrawnWholeAndCanBeClicked(t *testing.T) {
	for _, keys := range []string{
		"", "&preset=paper&top=20", "&preset=paper&n=1&k=0&reservoir=1&max-evaluations=100",
		"&preset=paper&n=60&k=3&wrap=false&reservoir=100&max-evaluations=100",
	} {
		shown := play(t, modelOf(t, "task=double-pole"+keys), engine.Scene{})
		force := len(shown.Inside.Nodes) - 1
		for _, width := range []float64{300, 580} {
			drawing := figure.Ensemble{Network: figure.Network{
				Inside: shown.Inside, Frame: shown.Frames - 1, Chosen: force - 1, Memory: -1, Height: 225,
			}}
			checkDrawing(t, keys, drawing.Draw(width))
			if node := drawing.NodeAt(width, width/2, 220); node != force {
				t.Errorf("%s: a click on the vote chooses node %d", keys, node)
			}
		}
	}
}
