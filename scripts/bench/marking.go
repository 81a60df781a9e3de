package main

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"engram/engine"
)

// marking times the page, with two workers, from the first file of a class to its last mark.
func (b *bench) marking() {
	const (
		students = 30
		task     = "task=t-maze-signal"
		target   = 60 // seconds
	)
	files := make([]string, students)
	for i := range files {
		result, err := engine.Run(context.Background(), b.spec(task, i+1), engine.Options{})
		b.check(err)
		text, err := json.Marshal(result)
		b.check(err)
		files[i] = string(text)
	}

	var seconds series
	for range b.turns {
		tab := b.chromium.NewTab(b)
		tab.Patience = 10 * time.Minute
		tab.Visit(b.address + "/site/#screen=marking&workers=2&challenge=Solve+it.&" + task)
		began := time.Now()
		for i, text := range files {
			tab.Drop(fmt.Sprintf("%d.json", i+1), text)
		}
		tab.AwaitText("#tally", fmt.Sprintf("%d files: %[1]d verified.", students))
		seconds = append(seconds, time.Since(began).Seconds())
		tab.Close()
	}
	outcome := "reached"
	if seconds.median() > target {
		outcome = "MISSED"
	}
	label := fmt.Sprintf("Seconds to mark %d default T-maze runs, two workers", students)
	show(label, fmt.Sprintf("%-22v target at most %d: %s", seconds, target, outcome))
}
