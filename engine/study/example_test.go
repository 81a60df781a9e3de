package study_test

import (
	"context"
	"fmt"
	"log"

	"engram/engine"
	"engram/engine/study"
)

// This example races two methods over three seeds, on a budget too small for either.
func Example() {
	keys := map[string]string{"task": "three-branch", "method": "senn,neat", "max-evaluations": "50"}
	settings, _, err := study.Expand(keys, nil)
	if err != nil {
		log.Fatal(err)
	}
	seeds, err := study.ParseSeeds("1-3")
	if err != nil {
		log.Fatal(err)
	}

	var pool study.Study
	for _, setting := range settings {
		for _, seed := range seeds {
			spec, err := study.Seeded(setting, seed)
			if err != nil {
				log.Fatal(err)
			}
			result, err := engine.Run(context.Background(), spec, engine.Options{})
			if err != nil {
				log.Fatal(err)
			}
			if err := pool.Add(result); err != nil {
				log.Fatal(err)
			}
		}
	}

	report := pool.Report()
	table, err := report.Table("seeds", "solved")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report.Markdown(table))
	// Output:
	// | Setting | Seeds | Solved |
	// |---|---|---|
	// | senn | 1-3 | 0 of 3 (0–56%) |
	// | neat | 1-3 | 0 of 3 (0–56%) |
}
