package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/study"
)

// shard is one of several equal parts of a study, which may be the only one.
type shard struct {
	settings    []engine.Spec // of the whole study
	seeds       []uint64      // of the whole study
	part, parts int           // part counts from 1
}

// trial is one run of a study.
type trial struct {
	setting *engine.Spec
	seed    uint64
}

// parseShard reads a part of a whole, such as 2/8.
func parseShard(text string) (part, parts int, err error) {
	before, after, _ := strings.Cut(text, "/")
	part, partErr := strconv.Atoi(strings.TrimSpace(before))
	parts, partsErr := strconv.Atoi(strings.TrimSpace(after))
	if partErr != nil || partsErr != nil || part < 1 || part > parts {
		return 0, 0, input.KeyErrorf("shard", "%s is not a part of a whole, from 1/N to N/N", input.Quote(text))
	}
	return part, parts, nil
}

// trials lists the shard's runs seed by seed, so that the settings advance together.
func (s shard) trials() []trial {
	var trials []trial
	for i, seed := range s.seeds {
		for j := range s.settings {
			// Dealing each setting's seeds in turn gives every shard its part of the slow ones.
			if (j*len(s.seeds)+i)%s.parts == s.part-1 {
				trials = append(trials, trial{&s.settings[j], seed})
			}
		}
	}
	return trials
}

// unfinishedTrials returns the trials that a study has not yet run to their end.
func unfinishedTrials(trials []trial, earlier *study.Study) []trial {
	finished := map[*engine.Spec]map[uint64]bool{} // the seeds of each setting
	var unfinished []trial
	for _, t := range trials {
		seeds, known := finished[t.setting]
		if !known {
			seeds = earlier.FinishedSeeds(*t.setting)
			finished[t.setting] = seeds
		}
		if !seeds[t.seed] {
			unfinished = append(unfinished, t)
		}
	}
	return unfinished
}

// runTrials gives each worker one run at a time, and passes those that finish to
// keep. Only where there are fewer runs than workers does a run get several workers.
func runTrials(ctx context.Context, trials []trial, workers int, keep func(engine.Result) error) error {
	options := engine.Options{Threads: max(1, workers/max(1, len(trials)))}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, t := range trials {
		if ctx.Err() != nil {
			return cmp.Or(group.Wait(), ctx.Err())
		}
		group.Go(func() error {
			spec, err := study.Seeded(*t.setting, t.seed)
			if err != nil {
				return err
			}
			result, err := engine.Run(ctx, spec, options)
			if err != nil {
				return fmt.Errorf("%w (for %s on %s, seed %d)", err, spec.Get("method"), spec.Get("task"), t.seed)
			}
			if result.Stop == method.StopInterrupted {
				return ctx.Err()
			}
			return keep(result)
		})
	}
	return group.Wait()
}
