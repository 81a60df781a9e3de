// Command engram trains, replays and compares Engram's networks, and serves the
// playground. docs/cli.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"engram/engine"
	"engram/engine/input"
)

// Exit statuses. A job that ran exits with 0, solved or not.
const (
	exitFailure     = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() {
	os.Exit(execute(untilInterrupted(), os.Args[1:], os.Stdout, os.Stderr))
}

// untilInterrupted returns a context that ends on Ctrl-C, on SIGTERM, or when the terminal closes.
func untilInterrupted() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup, a run must outlive its terminal.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, _ := signal.NotifyContext(context.Background(), signals...) // It lasts as long as the process.
	// A second Ctrl-C ends the process at once. A second SIGHUP must not, since a
	// closing terminal and its shell may each send one.
	context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt, syscall.SIGTERM) })
	return ctx
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // Cobra would take nil to mean os.Args.
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	if err != nil {
		fmt.Fprintln(stderr, "engram:", strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(err.Error()))
	}
	_, blamesInput := errors.AsType[*engine.InputError](err)
	switch {
	case errors.As(err, new(interruption)):
		return exitInterrupted
	case blamesInput:
		return exitBadInput
	case err != nil:
		return exitFailure
	}
	return 0
}

// interruption is the error of a command that a signal ended. Its text says what was kept.
type interruption string

func (i interruption) Error() string { return "interrupted: " + string(i) }

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:     "engram",
		Short:   "Evolve, replay and compare neural networks that remember",
		Version: engine.Version,
		Example: "  engram run --task t-maze-signal --out mouse.json\n  engram replay mouse.json --corridor 10000",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			var names []string
			for _, command := range cmd.Commands() {
				names = append(names, command.Name())
			}
			return input.Errorf("unknown command %s%s", input.Quote(args[0]), input.Suggest(args[0], names))
		},
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(listCommand(), runCommand(), forecastCommand(), abandonable(replayCommand()),
		studyCommand(), abandonable(reportCommand()), abandonable(exportCommand()),
		verifyCommand(), abandonable(lessonCommand()), serveCommand())
	return root
}

// abandonable lets Ctrl-C end a command that has nothing to save, even while it waits on a pipe.
func abandonable(cmd *cobra.Command) *cobra.Command {
	work := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ended := make(chan error, 1)
		go func() { ended <- work(cmd, args) }()
		select {
		case err := <-ended:
			return err
		case <-cmd.Context().Done():
			return interruption(cmd.Name() + " did not finish")
		}
	}
	return cmd
}

// noArguments is for commands that take flags only.
func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return input.Errorf("%s takes only options, each written as --key value, and got %s",
			cmd.Name(), input.Quote(args[0]))
	}
	return nil
}

// oneFile is for commands that take a saved result.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return input.Errorf("%s needs one file, as saved by engram run --out, and got %d", cmd.Name(), len(args))
	}
	return nil
}
