// Command examples trains the examples that site/examples/specs.txt lists, and
// writes each beside it. With arguments, it trains only the examples they name.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"engram/engine"
)

const folder = "site/examples/"

func main() {
	log.SetFlags(0)
	list, err := os.ReadFile(folder + "specs.txt")
	if err != nil {
		log.Fatal(err)
	}
	chosen := os.Args[1:]
	for line := range strings.Lines(string(list)) {
		fields := strings.Fields(line)
		if len(fields) != 2 || strings.HasPrefix(line, "#") {
			continue
		}
		name, keys := fields[0], fields[1]
		if len(chosen) > 0 && !slices.Contains(chosen, name) {
			continue
		}
		if err := train(name, keys); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// train makes the run that the keys of a link describe, and saves its result under a name.
func train(name, keys string) error {
	link, err := engine.ParseLink(keys)
	if err != nil {
		return err
	}
	result, err := engine.Run(context.Background(), link.Spec, engine.Options{})
	if err != nil {
		return err
	}
	fmt.Printf("%s: %s (%.1f s)\n", name, result.Summary, result.Seconds)
	result.Seconds = 0 // Without the time, training again gives the same file.
	text, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return os.WriteFile(folder+name+".json", append(text, '\n'), 0o644)
}
