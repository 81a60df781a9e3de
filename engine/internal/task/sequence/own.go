package sequence

import (
	"math"
	"slices"
	"strings"

	"engram/engine/internal/core"
	"engram/engine/internal/num"
)

// ownTask is the task of a user's sequences.
type ownTask struct {
	*classifier
	rows     []row
	values   core.Values
	encoding encoding
}

// newOwn builds the task from the stored text of a user's sequences.
func newOwn(values core.Values, text string) (any, error) {
	rows, err := readRows(text)
	if err != nil {
		return nil, err
	}
	task := &ownTask{rows: rows, values: values}
	task.encode(encodingOf(rows))
	return task, nil
}

// encode builds the training and test cases with an encoding that covers every row.
func (t *ownTask) encode(e encoding) {
	data := dataset{alphabet: []rune(strings.Join(e.Alphabet, "")), labels: e.Labels, outputs: e.Labels, private: true}
	if len(e.Labels) == 2 {
		data.outputs = e.Labels[1:]
	}

	known := map[string]int{}
	groups := make([][]example, len(data.labels))
	for _, row := range t.rows {
		label := slices.Index(data.labels, row.label)
		known[row.sequence], groups[label] = label, append(groups[label], example{row.sequence, label})
	}
	data.rule = func(text string) int {
		if label, ok := known[text]; ok {
			return label
		}
		return unknown
	}

	random := num.NewRand(t.values.Seed(), "holdout", 0)
	for _, group := range groups {
		num.Shuffle(random, group)
		held := min(max(0, len(group)-1), int(math.Round(t.values.Float("holdout")*float64(len(group)))))
		data.test, data.training = append(data.test, group[:held]...), append(data.training, group[held:]...)
	}
	num.Shuffle(random, data.training)
	num.Shuffle(random, data.test)
	t.classifier, t.encoding = newClassifier(data, t.values), e
}
