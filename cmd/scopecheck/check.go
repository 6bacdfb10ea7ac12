package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/check/baseline"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/report"
	"scopecheck/cmd/internal/search"
	"scopecheck/cmd/internal/source"
)

type checkFlags struct {
	inputFlags
	reportFlags
	matrix       string
	budget       int
	shard        shard
	baseline     string
	changedSince string
}

func checkCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Check that every workload is granted what it needs",
		Long: `Check that every workload is granted what it needs, where it needs it.

PATH is a chart (its folder, its .tgz or one of its templates), a manifest file, - for standard input, a kustomization,
an Argo CD or Flux object, a Terraform folder or plan, or a folder that holds any of these.

Exit status: 0 no failure, 1 failures; with --fail-on-warn 1 warnings, 2 failures;
3 bad usage, or input that could not be read or rendered.`,
		Example: `  scopecheck check ./chart
  scopecheck check ./chart --set clusterScope=false --matrix none
  scopecheck check . --changed-since origin/main
  helm template ./chart | scopecheck check - -n shop`,
		Args: atLeast(1),
		RunE: flags.run,
	}
	flags.addTo(command)
	return command
}

func (f *checkFlags) addTo(command *cobra.Command) {
	f.inputFlags.addTo(command)
	f.reportFlags.addTo(command)
	addChoice(command, &f.matrix, "matrix", "", "auto also tries other values of a chart, and none renders it once with yours", "auto", "none")
	command.Flags().IntVar(&f.budget, "budget", 0, fmt.Sprintf("how many sets of values to try for one chart at most (default %d)", search.DefaultBudget))
	command.Flags().Var(&f.shard, "shard", "check only this share of the paths, such as 2/4")
	command.Flags().StringVar(&f.changedSince, "changed-since", "", "check only what has changed since this git revision, such as origin/main")
	command.Flags().BoolVar(&f.strictness.Strict, "strict", false, "exit with status 3 if anything was not checked")
	command.Flags().StringVar(&f.baseline, "baseline", "", "an earlier report of -o json; its findings are accepted, so only new ones fail")
}

func (f *checkFlags) run(command *cobra.Command, paths []string) error {
	checker, inputs, results, err := f.check(command, paths)
	switch {
	case command.Context().Err() != nil:
		return err
	case err != nil:
		return f.refuse(command, paths, err)
	case f.format == "sarif":
		if err := attachEdits(command, checker, inputs, results); err != nil {
			return err
		}
	}
	return f.finish(command, report.Run{Results: results, Paths: paths, PassedOver: f.passedOver}, f.allowPartial)
}

// check gives a result for each input, with the baseline applied.
func (f *checkFlags) check(command *cobra.Command, paths []string) (checker check.Checker, inputs []source.Input, results []result.Result, err error) {
	if command.Flags().Changed("budget") && f.budget < 1 {
		return checker, nil, nil, errors.New("--budget must be at least 1")
	}
	known, err := baseline.Load(f.baseline)
	if err != nil {
		return checker, nil, nil, err
	}
	// The engine drops them anyway.
	f.Target.OmitCRDSchemas = true
	if checker.Engine, inputs, err = f.load(command, paths); err != nil {
		return checker, nil, nil, err
	}
	named := len(inputs)
	if inputs = f.shard.of(inputs); command.Flags().Changed("changed-since") {
		if inputs, err = f.changedAmong(command.Context(), inputs, paths[0]); err != nil {
			return checker, nil, nil, err
		}
	}
	if f.matrix == "auto" && slices.ContainsFunc(inputs, func(input source.Input) bool { return input.Chart != nil }) {
		keepHeapSmall()
	}
	checker.Search, checker.Budget = f.matrix == "auto", f.budget
	checker.SearchApplications = checker.Search && command.Flags().Changed("matrix")
	shown, watched := &progress{started: time.Now()}, checker
	watched.Progress = shown.show
	results, err = watched.Run(command.Context(), inputs)
	shown.clear()
	known.Apply(results, len(inputs) == named)
	return checker, inputs, results, err
}
