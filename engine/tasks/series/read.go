package series

import (
	"slices"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/tasks/internal/seriesfile"
)

// minValues leaves a few steps for each of the four stretches.
const minValues = 50

// fileReader reads a series from a table.
type fileReader struct{}

// ReadData implements [input.Reader].
func (fileReader) ReadData(text string, options input.Options) (input.Reading, error) {
	series, err := seriesfile.Read(text, options)
	if err == nil {
		err = checkLearnable(series)
	}
	if err != nil {
		return input.Reading{Choices: series.Choices}, err
	}
	return input.Reading{Data: series.Text(), Notes: series.Notes, Choices: series.Choices}, nil
}

// checkLearnable refuses a series that a network could learn nothing from.
func checkLearnable(series seriesfile.Series) error {
	values, lines := series.Values, series.Lines
	if len(values) < minValues {
		const message = "the series ends after %d values, which is too short; it needs at least %d"
		return input.LineErrorf(slices.Max(lines), message, len(values), minValues)
	}
	if slices.Min(values) == slices.Max(values) {
		const message = "every value from here to line %d is %s, and a constant leaves nothing to forecast"
		return input.LineErrorf(slices.Min(lines), message, slices.Max(lines), display.Number(values[0]))
	}

	start, end, _ := split(len(values))
	first, last := slices.Min(lines[start:end]), slices.Max(lines[start:end])
	switch spread := slices.Max(values[start:end]) - slices.Min(values[start:end]); {
	case spread == 0:
		const message = "the series is constant from here to line %d, the part that trains the network; remove those rows"
		return input.LineErrorf(first, message, last)
	case spread < 1/seriesfile.MaxValue:
		const message = "from here to line %d the values differ by less than the limit of 1e-100; " +
			"give them in a smaller unit"
		return input.LineErrorf(first, message, last)
	}
	return nil
}
