package series

import (
	"encoding/json"
	"math"

	"engram/engine/input"
)

// ownTask is the task of a user's series. Its scale depends on their data, so a
// model must keep it to forecast a second file in the same way.
type ownTask struct{ *forecasting }

// encoding is the scale as a model saves it. The network sees (value - Offset) / Scale.
type encoding struct {
	Offset float64 `json:"offset"`
	Scale  float64 `json:"scale"`
}

// Encoding returns the scale in use.
func (t ownTask) Encoding() any { return encoding{Offset: t.offset, Scale: t.scale} }

// UseEncoding scales the series as a saved model expects it.
func (t ownTask) UseEncoding(saved json.RawMessage) error {
	var e encoding
	err := json.Unmarshal(saved, &e)
	if err != nil || e.Scale < minScale || e.Scale > maxStored || math.Abs(e.Offset) > maxStored {
		return input.KeyErrorf("model", `its "encoding" is not the offset and the scale of a series`)
	}
	t.offset, t.scale = e.Offset, e.Scale
	t.rescale()
	return nil
}
