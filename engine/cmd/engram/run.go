package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"engram/engine"
	"engram/engine/internal/core"
)

type runFlags struct {
	spec    *specFlags
	workers int
	json    bool
	out     string
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:     "run --task NAME [keys]",
		Short:   "Train one model and test it",
		Example: "  engram run --task double-pole --k 4 --seed 7 --out cart.json\n  engram run --task series --data sales.csv --column units",
		Args:    noArguments,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	cmd.Flags().StringVar(&f.out, "out", "", "Save the result, with its model, as `FILE`.")
	cmd.Flags().BoolVar(&f.json, "json", false, "Print the result as JSON, and nothing else.")
	addWorkersFlag(cmd, &f.workers)
	f.spec = addSpecFlags(cmd)
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command) error {
	keys, link, err := f.spec.keys()
	if err != nil {
		return err
	}
	spec, err := engine.ParseKeys(keys)
	if err != nil {
		return err
	}
	if spec, err = f.spec.data.attach(cmd, spec, keys); err != nil {
		return err
	}
	if err := checkOutput(f.out, f.spec.data.path); err != nil {
		return err
	}

	result, err := search(cmd.Context(), spec, f.workers, cmd.ErrOrStderr())
	if errors.Is(err, context.Canceled) {
		return interruption("there was no model yet")
	}
	if err != nil {
		return err
	}
	// The file comes first, in case standard output is a closed pipe; and the
	// result is printed even if the file fails.
	saveErr := writeOutput(f.out, func(w io.Writer) error { return writeJSON(w, result) })
	if err := errors.Join(saveErr, printResult(cmd.OutOrStdout(), result, f.json)); err != nil {
		return err
	}
	if result.Stop == engine.StopInterrupted {
		return interruption("this is the best so far")
	}
	switch {
	case link.Digest == "" || len(f.spec.given) > 0:
	case link.Digest == result.Digest:
		cmd.PrintErrln("The digest matches the link's: this is the run that its sender saw.")
	default:
		cmd.PrintErrln("The digest differs from the link's: its sender may have used another release, or changed the model.")
	}
	return nil
}

// search runs a spec under a progress bar.
func search(ctx context.Context, spec engine.Spec, workers int, stderr io.Writer) (engine.Result, error) {
	const ticks = 1000
	bar := newBar(stderr, ticks)
	defer func() { _ = bar.Finish() }()
	return engine.Run(ctx, spec, engine.Options{Threads: workers, Progress: func(p engine.Progress) {
		bar.Describe(fmt.Sprintf("%s evaluations, best %.5g", core.Thousands(p.Evaluations), p.Fitness))
		_ = bar.Set(int(p.Done * (ticks - 1))) // a full bar would vanish while the test runs
	}})
}
