package answer

import (
	"slices"

	"engram/engine"
	"engram/wasm/call"
)

// mostTried bounds the search for a hash, which reads the file once for each column.
const mostTried = 12

func read(_ *Desk, source call.Source) (call.Reading, error) {
	reading := readColumn(source, "")
	columns := reading.Columns
	if columns == nil {
		return reading, nil
	}
	candidates := columns[:min(len(columns), mostTried)]
	for i := 0; source.Hash != "" && i < len(candidates); i++ {
		if reading = readColumn(source, candidates[i]); reading.Hash == source.Hash {
			reading.Columns = columns
			return reading, nil
		}
	}
	if reading = (call.Reading{}); slices.Contains(columns, source.Column) {
		reading = readColumn(source, source.Column)
	}
	reading.Columns = columns
	return reading, nil
}

func readColumn(source call.Source, column string) call.Reading {
	found, err := engine.ReadData(source.Task, source.Text, engine.ReadOptions{Column: column})
	if err == nil {
		return call.Reading{Data: found.Data, Hash: found.Keys["data-hash"], Column: column}
	}
	reading := call.Reading{Column: column, Fault: err.Error()}
	for _, choice := range found.Choices {
		if choice.Option == "column" {
			reading.Columns = choice.Values
		}
	}
	return reading
}
