package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"engram/engine"
	"engram/engine/internal/core"
	"engram/engine/study"
)

type studyFlags struct {
	spec              *specFlags
	seeds, shard, out string
	workers           int
}

// trial is one run of a study.
type trial struct {
	setting *engine.Spec
	seed    uint64
}

func studyCommand() *cobra.Command {
	f := studyFlags{workers: runtime.GOMAXPROCS(0)}
	cmd := &cobra.Command{
		Use:   "study --task NAMES [keys] --seeds 1-30 --out FILE.jsonl",
		Short: "Run many seeds, tasks and methods, picking up where the file stops",
		Example: "  engram study --task t-maze-signal,double-pole --method senn,neat --seeds 1-30 --out race.jsonl\n" +
			"  engram report race.jsonl",
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.study(cmd) },
	}
	cmd.Flags().StringVar(&f.seeds, "seeds", "", "Run these `SEEDS`, such as 1-30 or 1-10,50.")
	cmd.Flags().StringVar(&f.out, "out", "", "Add to `FILE` each run that it lacks.")
	cmd.Flags().StringVar(&f.shard, "shard", "1/1", "Run only part `I/N` of the study, counting from 1.")
	addWorkersFlag(cmd, &f.workers)
	f.spec = addSpecFlags(cmd)
	cmd.Flag("task").Usage = "What to learn: names separated by commas."
	cmd.Flag("method").Usage = "How to learn it: names separated by commas. By default, the method of each task's paper."
	_ = cmd.Flags().MarkHidden("seed") // known, so that it can be refused by name
	return cmd
}

func (f *studyFlags) study(cmd *cobra.Command) error {
	trials, plan, err := f.plan(cmd)
	if err != nil {
		return err
	}
	if err := checkNotInput(f.out, f.spec.inputs()...); err != nil {
		return err
	}
	log, err := openLog(cmd.Context(), f.out, plan, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	defer log.file.Close()
	missing := unfinishedTrials(trials, &log.earlier)

	bar := newBar(cmd.ErrOrStderr(), max(1, len(missing)))
	err = runTrials(cmd.Context(), missing, f.workers, func(result engine.Result) error {
		count, err := log.add(result)
		bar.Describe(fmt.Sprintf("%d of %d runs", count, len(missing)))
		_ = bar.Add(1)
		return err
	})
	_ = bar.Finish()
	had := len(trials) - len(missing)
	if errors.Is(err, context.Canceled) {
		return interruption(fmt.Sprintf("%s has %d of %d runs; the same command goes on from there", f.out, had+log.added, len(trials)))
	}
	if err != nil {
		return err
	}
	cmd.PrintErrf("%s has all %d runs: %d new, %d from before.\n", f.out, len(trials), log.added, had)
	return inFile(f.out, log.file.Close())
}

// plan lists this shard's runs, seed by seed, so that the settings advance together.
func (f *studyFlags) plan(cmd *cobra.Command) ([]trial, study.Plan, error) {
	settings, notes, err := f.settings(cmd)
	if err != nil {
		return nil, study.Plan{}, err
	}
	switch {
	case f.seeds == "":
		return nil, study.Plan{}, core.BadKey("seeds", "is missing; give a range, as in --seeds 1-30")
	case f.out == "":
		return nil, study.Plan{}, core.BadKey("out", "is missing; name the study's file, as in --out study.jsonl")
	}
	seeds, err := study.ParseSeeds(f.seeds)
	if err != nil {
		return nil, study.Plan{}, err
	}
	if len(seeds)*len(settings) > study.MaxRuns {
		return nil, study.Plan{}, core.BadKey("seeds", "the study would have more than the limit of %s runs", core.Thousands(study.MaxRuns))
	}
	shard, shards, err := parseShard(f.shard)
	if err != nil {
		return nil, study.Plan{}, err
	}
	for _, note := range notes {
		cmd.PrintErrln(note)
	}
	var trials []trial
	for i, seed := range seeds {
		for j := range settings {
			// Dealing each setting's seeds in turn gives every shard its part of the slow ones.
			if (j*len(seeds)+i)%shards == shard-1 {
				trials = append(trials, trial{&settings[j], seed})
			}
		}
	}
	return trials, study.NewPlan(settings, seeds), nil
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

func (f *studyFlags) settings(cmd *cobra.Command) (settings []engine.Spec, notes []string, err error) {
	if _, given := f.spec.given["seed"]; given {
		return nil, nil, core.BadKey("seed", "a study takes --seeds, as in --seeds 1-30")
	}
	keys, _, err := f.spec.keys()
	if err != nil {
		return nil, nil, err
	}
	settings, notes, err = study.Expand(keys, nil)
	if err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(settings, takesFile) {
		// If there is a file all the same, this says why it is of no use.
		_, err := f.spec.data.attach(cmd, settings[0], keys)
		return settings, notes, err
	}
	for i, setting := range settings {
		if !takesFile(setting) {
			continue
		}
		if settings[i], err = f.spec.data.attach(cmd, setting, keys); err != nil {
			return nil, nil, err
		}
		if settings[i].NeedsData() {
			return nil, nil, core.BadKey("data", "task %s needs %s", setting.Get("task"), setting.Task().Input)
		}
	}
	return settings, notes, nil
}

func takesFile(spec engine.Spec) bool { return spec.Task().Input != "" }

func parseShard(text string) (shard, shards int, err error) {
	part, whole, _ := strings.Cut(text, "/")
	shard, err1 := strconv.Atoi(strings.TrimSpace(part))
	shards, err2 := strconv.Atoi(strings.TrimSpace(whole))
	if err1 != nil || err2 != nil || shard < 1 || shard > shards {
		return 0, 0, core.BadKey("shard", "%s is not a part of a whole, from 1/N to N/N", core.Quote(text))
	}
	return shard, shards, nil
}

// runTrials gives each worker one run at a time, and passes those that finish to
// keep. Only where there are fewer runs than workers does a run get several.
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
			if result.Stop == engine.StopInterrupted {
				return ctx.Err()
			}
			return keep(result)
		})
	}
	return group.Wait()
}
