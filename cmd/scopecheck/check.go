package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/check/baseline"
	"scopecheck/cmd/internal/search"
	"scopecheck/cmd/internal/source"
)

type checkFlags struct {
	inputFlags
	reportFlags
	matrix   string
	budget   int
	shard    shard
	baseline string
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Check that every workload is granted what it needs",
		Long: `Check that every workload is granted what it needs, where it needs it.

PATH is a chart folder or .tgz, a manifest file or folder, - for standard input, a kustomization,
an Argo CD Application or ApplicationSet, or a Terraform folder or plan.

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
	command.Flags().IntVar(&flags.budget, "budget", 0, fmt.Sprintf("the most renders in the search of one chart (default %d)", search.DefaultBudget))
	command.Flags().Var(&flags.shard, "shard", "check only this share of the paths, such as 2/4")
	command.Flags().BoolVar(&flags.strictness.Strict, "strict", false, "exit with status 3 if anything was not checked")
	command.Flags().StringVar(&flags.baseline, "baseline", "", "an earlier report in JSON; only findings that it lacks count")
	return command
}

func (f *checkFlags) run(command *cobra.Command, paths []string) error {
	if command.Flags().Changed("budget") && f.budget < 1 {
		return errors.New("--budget must be at least 1")
	}
	known, err := baseline.Load(f.baseline)
	if err != nil {
		return f.refuse(command, paths, err)
	}
	// The engine drops them anyway.
	f.Target.OmitCRDSchemas = true
	judge, inputs, err := f.load(command, paths)
	if err != nil {
		return f.refuse(command, paths, err)
	}
	if f.matrix == "auto" && slices.ContainsFunc(inputs, func(input source.Input) bool { return input.Chart != nil }) {
		keepHeapSmall()
	}
	shown := progress{started: time.Now()}
	checker := check.Checker{Engine: judge, Search: f.matrix == "auto", Budget: f.budget, Progress: shown.show}
	checker.SearchApplications = checker.Search && command.Flags().Changed("matrix")
	results, err := checker.Run(command.Context(), f.shard.of(inputs))
	shown.clear()
	if err != nil {
		return err
	}
	known.Apply(results)
	return f.finish(command, results, f.allowPartial)
}
