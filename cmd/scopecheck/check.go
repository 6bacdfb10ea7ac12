package main

import (
	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/check"
)

type checkFlags struct {
	inputFlags
	reportFlags
	matrix string
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Check that every workload is granted what it needs",
		Long: `Check that every workload is granted what it needs, where it needs it.

PATH is a chart folder or .tgz, a manifest file or folder, or - for standard input.

Exit status: 0 no failure, 1 failures; with --fail-on-warn 1 warnings, 2 failures;
3 bad usage, or input that could not be read or rendered.`,
		Example: `  scopecheck check ./chart
  scopecheck check ./chart --set clusterScope=false --matrix none
  helm template ./chart | scopecheck check - -n shop`,
		Args: atLeast(1),
		RunE: flags.run,
	}
	flags.inputFlags.addTo(command)
	flags.reportFlags.addTo(command)
	addChoice(command, &flags.matrix, "matrix", "", "search a chart's values, or render once", "auto", "none")
	return command
}

func (f *checkFlags) run(command *cobra.Command, paths []string) error {
	judge, inputs, err := f.load(command, paths)
	if err != nil {
		return f.finish(command, []check.Result{check.Failed("", err)}, f.allowPartial)
	}
	results, err := check.Checker{Engine: judge, Search: f.matrix == "auto"}.Run(command.Context(), inputs)
	if err != nil {
		return err
	}
	return f.finish(command, results, f.allowPartial)
}
