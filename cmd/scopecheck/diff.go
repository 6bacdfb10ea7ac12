package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/query/compare"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report/describe"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/chart"
)

type diffFlags struct {
	inputFlags
	format        string
	before, after chart.Flags
}

func diffCommand() *cobra.Command {
	var flags diffFlags
	command := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Show what each workload gains and loses between two versions or two sets of values",
		Long: `Show what each workload gains and loses between two versions or two sets of values,
and which of its needs it newly lacks. Without NEW, OLD is compared with itself.
--values and --set apply to both sides.`,
		Example: `  scopecheck diff chart-1.0.0.tgz ./chart -o markdown
  scopecheck diff ./chart --new-set clusterScope=false`,
		Args: cobra.MatchAll(atLeast(1), cobra.MaximumNArgs(2)),
		RunE: flags.run,
	}
	flags.addTo(command)
	for side, values := range map[string]*chart.Flags{"old": &flags.before, "new": &flags.after} {
		command.Flags().StringSliceVar(&values.ValueFiles, side+"-values", nil, "values from a YAML file, for the "+side+" side only")
		command.Flags().StringArrayVar(&values.Set, side+"-set", nil, "values, for the "+side+" side only")
	}
	addChoice(command, &flags.format, "output", "o", "the format", "text", "markdown")
	return command
}

func (f *diffFlags) run(command *cobra.Command, paths []string) error {
	if len(paths) == 1 && len(slices.Concat(f.before.ValueFiles, f.before.Set, f.after.ValueFiles, f.after.Set)) == 0 {
		return fmt.Errorf("give NEW, or values for one side; usage: %s", command.UseLine())
	}
	before, oldErr := f.side(command, paths[0], f.before)
	after, newErr := f.side(command, paths[len(paths)-1], f.after)
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	changes, err := compare.Releases(command.Context(), before, after)
	if err != nil {
		return err
	}
	if f.format == "markdown" {
		describe.ChangesInMarkdown(command.OutOrStdout(), changes)
	} else {
		describe.Changes(command.OutOrStdout(), changes)
	}
	return nil
}

func (f *diffFlags) side(command *cobra.Command, path string, own chart.Flags) (inspect.Release, error) {
	flags := f.inputFlags
	flags.Values.ValueFiles = slices.Concat(flags.Values.ValueFiles, own.ValueFiles)
	flags.Values.Set = slices.Concat(flags.Values.Set, own.Set)
	flags.SettingsFile = cmp.Or(flags.SettingsFile, source.SettingsElsewhere(path))
	var releases []inspect.Release
	err := flags.eachRelease(command, []string{path}, func(rel inspect.Release) error {
		releases = append(releases, rel)
		return nil
	})
	if err != nil {
		return inspect.Release{}, err
	}
	if len(releases) != 1 {
		return inspect.Release{}, fmt.Errorf("%s: it holds %d releases, and diff compares one with one", path, len(releases))
	}
	return releases[0], nil
}
