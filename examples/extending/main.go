// Command extending adds a task and a method to Engram from outside its module,
// and races every suitable method on that task. docs/extending.md explains it.
package main

import (
	"context"
	"fmt"
	"log"

	"engram/engine"
	"engram/engine/study"
)

// catalogue has all that Engram has, and our task and method.
var catalogue = engine.Builtin().WithTasks(recallTask).WithMethods(climber{})

func main() {
	report, err := race(context.Background(), "nk,senn,cma-es,feedforward,climber", "1-10")
	if err != nil {
		log.Fatal(err)
	}
	table, err := report.Table()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report.Markdown(table))
}

// race runs some methods on the task with some seeds, and returns their statistics.
func race(ctx context.Context, methods, seedList string) (study.Report, error) {
	settings, _, err := study.ExpandIn(catalogue, map[string]string{"task": "recall", "method": methods}, nil)
	if err != nil {
		return study.Report{}, err
	}
	seeds, err := study.ParseSeeds(seedList)
	if err != nil {
		return study.Report{}, err
	}
	var pool study.Study
	for _, setting := range settings {
		for _, seed := range seeds {
			spec, err := study.Seeded(setting, seed)
			if err != nil {
				return study.Report{}, err
			}
			result, err := engine.Run(ctx, spec, engine.Options{})
			if err != nil {
				return study.Report{}, err
			}
			if err := pool.Add(result); err != nil {
				return study.Report{}, err
			}
		}
	}
	return pool.Report(), nil
}
