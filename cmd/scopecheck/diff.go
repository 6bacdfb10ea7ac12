package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/query/compare"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report/describe"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/chart"
	"scopecheck/cmd/internal/source/history"
)

type diffFlags struct {
	inputFlags
	format, from  string
	failOn        []string
	before, after chart.Flags
}

func diffCommand() *cobra.Command {
	var flags diffFlags
	command := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Show what each workload gains and loses between two versions or two sets of values",
		Long: `Show what each workload gains and loses between two versions or two sets of values,
and which of its needs it newly lacks. With one path, the old side is that path at the revision of --from,
or under other values. --values and --set apply to both sides.

Exit status: 0; 1 if there is a change that --fail-on names; 3 bad usage, or input that could not be read or rendered.`,
		Example: `  scopecheck diff ./chart --from origin/main --fail-on lacks -o markdown
  scopecheck diff chart-1.0.0.tgz ./chart
  scopecheck diff ./chart --new-set clusterScope=false`,
		Args: cobra.MatchAll(atLeast(1), cobra.MaximumNArgs(2)),
		RunE: flags.run,
	}
	flags.addTo(command)
	for side, values := range map[string]*chart.Flags{"old": &flags.before, "new": &flags.after} {
		command.Flags().StringSliceVar(&values.ValueFiles, side+"-values", nil, "values from a YAML file, for the "+side+" side only")
		command.Flags().StringArrayVar(&values.Set, side+"-set", nil, "values, for the "+side+" side only")
	}
	command.Flags().StringVar(&flags.from, "from", "", "take the old side from this git revision, such as origin/main")
	command.Flags().StringSliceVar(&flags.failOn, "fail-on", nil, "exit with status 1 on these changes: "+strings.Join(compare.Kinds, ", "))
	addChoice(command, &flags.format, "output", "o", "the format", "text", "markdown")
	return command
}

func (f *diffFlags) run(command *cobra.Command, paths []string) error {
	readOld := f.side
	if command.Flags().Changed("from") {
		readOld = f.sideInHistory
	} else if len(paths) == 1 && len(slices.Concat(f.before.ValueFiles, f.before.Set, f.after.ValueFiles, f.after.Set)) == 0 {
		return fmt.Errorf("give NEW, --from, or values for one side; usage: %s", command.UseLine())
	}
	if slices.ContainsFunc(f.failOn, func(kind string) bool { return !slices.Contains(compare.Kinds, kind) }) {
		return fmt.Errorf("--fail-on takes %s", strings.Join(compare.Kinds, ", "))
	}
	before, oldErr := readOld(command, paths[0], f.before)
	after, newErr := f.side(command, paths[len(paths)-1], f.after)
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	changes, err := compare.All(command.Context(), before, after)
	if err != nil {
		return err
	}
	if f.format == "markdown" {
		describe.ChangesInMarkdown(command.OutOrStdout(), changes)
	} else {
		describe.Changes(command.OutOrStdout(), changes)
	}
	for _, kind := range f.failOn {
		if slices.ContainsFunc(changes, func(change compare.Change) bool { return len(change.Of(kind)) > 0 }) {
			return exitStatus(1)
		}
	}
	return nil
}

func (f *diffFlags) side(command *cobra.Command, path string, own chart.Flags) (map[string]inspect.Release, error) {
	flags := f.inputFlags
	flags.SettingsFile = cmp.Or(flags.SettingsFile, source.SettingsElsewhere(path))
	return flags.releasesIn(command, path, own)
}

// sideInHistory reads a path as the revision has it, with that revision's settings, source code and files of values.
func (f *diffFlags) sideInHistory(command *cobra.Command, path string, own chart.Flags) (map[string]inspect.Release, error) {
	old, err := copyAt(command.Context(), path, f.from)
	if err != nil {
		return nil, err
	}
	defer old.Remove()
	oldPath, existed := old.Find(path)
	if !existed {
		complain(command.ErrOrStderr(), fmt.Sprintf("%s has no %s, so all of it counts as added", f.from, path))
		return nil, nil
	}
	flags := f.within(old, path)

	// Messages name a file as git does, and not by its place in the copy.
	asInGit := strings.NewReplacer(old.Root+string(filepath.Separator), f.from+":", old.Root, f.from+":.")
	var remarks strings.Builder
	stderr := command.ErrOrStderr()
	command.SetErr(&remarks)
	releases, err := flags.releasesIn(command, oldPath, own)
	command.SetErr(stderr)
	fmt.Fprint(stderr, asInGit.Replace(remarks.String()))
	if err != nil {
		return nil, cmp.Or(command.Context().Err(), errors.New(asInGit.Replace(err.Error())))
	}
	return releases, nil
}

func copyAt(ctx context.Context, path, name string) (old history.Copy, err error) {
	revision, err := history.Open(ctx, path, name)
	if err == nil {
		old, err = revision.Copy(ctx)
	}
	if err != nil {
		return old, fmt.Errorf("--from: %w", err)
	}
	return old, nil
}

// within gives the flags that read a path in a copy of an earlier revision.
func (f *inputFlags) within(old history.Copy, path string) inputFlags {
	flags := *f
	flags.WorkingFolder, _ = old.Find(".")
	flags.Target.Twin, flags.Values.ValueFiles = old.Original, slices.Clone(flags.Values.ValueFiles)
	for i, file := range flags.Values.ValueFiles {
		flags.Values.ValueFiles[i], _ = old.Find(file)
	}
	if settings := cmp.Or(flags.SettingsFile, source.SettingsElsewhere(path)); settings != "" {
		flags.SettingsFile, _ = old.Find(settings)
	}
	return flags
}

// releasesIn gives the releases of a path by their place below it, with their cluster if they have one.
func (f *inputFlags) releasesIn(command *cobra.Command, path string, own chart.Flags) (map[string]inspect.Release, error) {
	f.Values.ValueFiles, f.Values.Set = slices.Concat(f.Values.ValueFiles, own.ValueFiles), slices.Concat(f.Values.Set, own.Set)
	releases := map[string]inspect.Release{}
	err := f.eachRelease(command, []string{path}, func(rel inspect.Release) error {
		place := strings.ReplaceAll(rel.Path, filepath.Clean(path)+string(filepath.Separator), "")
		if filepath.Clean(rel.Path) == filepath.Clean(path) {
			place = "."
		}
		if platform := rel.Context.PlatformContext; platform != nil {
			place += " on " + platform.Cluster
		}
		if _, isTaken := releases[place]; isTaken {
			return fmt.Errorf("%s: it holds several releases that diff cannot tell apart; name one of their files", rel.Path)
		}
		releases[place] = rel
		return nil
	})
	return releases, err
}
