// Command scopecheck finds workloads that lack the permissions that they need, before they are deployed.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/model/release"
	"scopecheck/cmd/internal/report"
)

// The Makefile sets the version and, in a release, the address of the repository that publishes it.
var version, repository = unreleased, ""

const unreleased = "development"

const statusInterrupted = 130

// exitStatus ends a command that has already said all there is to say.
type exitStatus int //nolint:errname // It is a result, not a fault.

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	collectRarely()
	// Helm's packages log remarks on values, once for every render.
	log.SetOutput(io.Discard)
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A read from a terminal does not notice the context.
	finished := make(chan error, 1)
	root, stdout := rootCommand(), &checkedOutput{file: os.Stdout}
	root.SetOut(stdout)
	go func() { finished <- stdout.outcome(root.ExecuteContext(ctx)) }()
	select {
	case <-ctx.Done():
		// A command gets a moment to stop what it started, and to remove its drafts.
		select {
		case <-finished: //nolint:errcheck // The interruption is the outcome.
		case <-time.After(300 * time.Millisecond):
		}
		return statusInterrupted
	case err := <-watchMemory(ctx):
		return statusOf(err)
	case err := <-finished:
		return statusOf(err)
	}
}

// stderr is kept apart, since a kustomize build silences os.Stderr, and may be what outgrows the memory.
var stderr = os.Stderr

func statusOf(err error) int {
	if status, isStatus := errors.AsType[exitStatus](err); isStatus || err == nil {
		return int(status)
	}
	if errors.Is(err, context.Canceled) {
		return statusInterrupted
	}
	for _, cause := range release.Causes(err) {
		complain(stderr, cause.Error())
	}
	return check.StatusBadInput
}

func complain(stderr io.Writer, problem string) {
	fmt.Fprintf(stderr, "scopecheck: %s\n", report.Indented(problem))
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "scopecheck",
		Short:         "Find workloads that lack the permissions that they need, before they are deployed",
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	root.AddCommand(
		checkCommand(),
		fixCommand(),
		initCommand(),
		testCommand(),
		diffCommand(),
		needsCommand(),
		canICommand(),
		explainCommand(),
		renderCommand(),
		deriveCommand(),
		whyCommand(),
		fetchCommand(),
		snapshotCommand(),
	)
	return root
}
