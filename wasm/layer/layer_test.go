package layer_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"engram/wasm/layer"
)

func TestALayerGivesBackItsShapes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOf(rapid.Make[layer.Shape]()).Draw(t, "shapes")
		var l layer.Layer
		for _, shape := range want {
			l = l.Append(shape)
		}
		if got := slices.Collect(l.Shapes()); !slices.Equal(got, want) {
			t.Fatalf("got %v", got)
		}
	})
}
