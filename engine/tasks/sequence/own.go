package sequence

import (
	"math"
	"slices"

	"engram/engine/input"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/tasks/internal/sequencefile"
)

// ownTask is the task of a user's sequences.
type ownTask struct {
	*classifier
	rows     []sequencefile.Row
	values   param.Values
	encoding encoding
}

// newOwn builds the task from a user's sequences in canonical form.
func newOwn(values param.Values, text string) (*ownTask, error) {
	data, err := sequencefile.Parse(text)
	if err != nil {
		return nil, err
	}
	if key := sequencefile.SymbolsParam.Key; values.Text(key) != string(data.Symbols) {
		return nil, input.KeyErrorf(key, "the data was read as %s; to read it as %s, give its file again",
			data.Symbols, values.Text(key))
	}
	own := &ownTask{rows: data.Rows, values: values}
	own.build(encoding{Symbols: data.Symbols, Alphabet: data.Alphabet, Labels: data.Labels})
	return own, nil
}

// build makes the training and test cases with an encoding that covers every row.
func (t *ownTask) build(e encoding) {
	data := dataset{symbols: e.Symbols, alphabet: e.Alphabet, labels: e.Labels, outputs: e.Labels, private: true}
	data.testMayBeSeen = e.Moved
	if len(e.Labels) == 2 {
		data.outputs = e.Labels[1:]
	}

	labelOf := map[string]int{}
	unsplit := make([][]example, len(e.Labels)) // by label
	for _, row := range t.rows {
		next := example{row.Sequence, slices.Index(e.Labels, row.Label)}
		labelOf[next.text] = next.label
		switch row.Split {
		case sequencefile.Train:
			data.training = append(data.training, next)
		case sequencefile.Test:
			data.test = append(data.test, next)
		case sequencefile.Unsplit:
			unsplit[next.label] = append(unsplit[next.label], next)
		}
	}
	data.rule = func(text string) int {
		if label, ok := labelOf[text]; ok {
			return label
		}
		return noLabel
	}

	// The same share of each label is held out, but a label always keeps one sequence to train on.
	random := num.NewRand(t.values.Seed(), "holdout", 0)
	for _, group := range unsplit {
		num.Shuffle(random, group)
		held := int(math.Round(t.values.Float("holdout") * float64(len(group))))
		held = min(held, max(0, len(group)-1))
		data.test = append(data.test, group[:held]...)
		data.training = append(data.training, group[held:]...)
	}
	num.Shuffle(random, data.training)
	num.Shuffle(random, data.test)

	t.classifier = newClassifier(data, t.values)
	t.encoding = e
}
