package engine

import (
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/param"
	"engram/engine/task"
)

// sceneParams are the keys of a link that say where to open its model. A task
// checks them more closely when it plays the scene.
var sceneParams = []param.Param{
	{Key: "case", Kind: param.Integer, Max: 1e6},
	{Key: "step", Kind: param.Integer, Max: 1e7},
	{Key: "sequence", Kind: param.Text, Max: 1e5},
	{Key: "from", Kind: param.Reals, Min: -1e4, Max: 1e4, MinItems: 4, MaxItems: 4},
	{Key: "pushes", Kind: param.Reals, Min: -1e6, Max: 1e6, MinItems: 3, MaxItems: 3000}, // step, body, change, and again
	{Key: "hand", Kind: param.Reals, Min: -100, Max: 100, MinItems: 1, MaxItems: 1e5},
}

// takeScene moves the scene's keys from keys into the link.
func (l *Link) takeScene(keys map[string]string) error {
	texts := map[string]string{"case": "0", "step": "0", "sequence": ""}
	for _, p := range sceneParams {
		typed, given := keys[p.Key]
		if !given {
			continue
		}
		value, err := param.Canonical(p, typed)
		if err != nil {
			return err
		}
		texts[p.Key] = value
		delete(keys, p.Key)
	}
	values := param.NewValues(texts)
	l.Step = values.Int("step")
	l.Scene = Scene{Case: values.Int("case"), Sequence: values.Text("sequence")}
	if values.Has("from") {
		l.Scene.Start = values.Floats("from")
	}
	if values.Has("hand") {
		l.Scene.Hand = new(values.Floats("hand"))
	}
	if !values.Has("pushes") {
		return nil
	}
	pushes := values.Floats("pushes")
	if len(pushes)%3 != 0 {
		return input.KeyErrorf("pushes", "needs three numbers for each push: the step, the body and the change")
	}
	for ; len(pushes) > 0; pushes = pushes[3:] {
		l.Scene.Pushes = append(l.Scene.Pushes, task.Push{Step: int(pushes[0]), Body: int(pushes[1]), Change: pushes[2]})
	}
	return nil
}

func (l Link) sceneKeys() map[string]string {
	keys := map[string]string{"sequence": l.Scene.Sequence, "from": joinNumbers(l.Scene.Start...)}
	if l.Scene.Case != 0 {
		keys["case"] = joinNumbers(float64(l.Scene.Case))
	}
	if l.Step != 0 {
		keys["step"] = joinNumbers(float64(l.Step))
	}
	if l.Scene.Hand != nil {
		keys["hand"] = joinNumbers(*l.Scene.Hand...)
	}
	var pushes []float64
	for _, push := range l.Scene.Pushes {
		pushes = append(pushes, float64(push.Step), float64(push.Body), push.Change)
	}
	keys["pushes"] = joinNumbers(pushes...)
	return keys
}

func joinNumbers(numbers ...float64) string {
	items := make([]string, len(numbers))
	for i, x := range numbers {
		items[i] = display.Number(x)
	}
	return strings.Join(items, ",")
}
