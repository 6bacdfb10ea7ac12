package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/report"
	"scopecheck/cmd/internal/safefs"
	"scopecheck/cmd/internal/source"
	"scopecheck/cmd/internal/source/history"
	"scopecheck/cmd/internal/source/manifests"
)

// changedAmong gives the inputs that a change since the revision of --changed-since bears on.
func (f *checkFlags) changedAmong(ctx context.Context, inputs []source.Input, firstPath string) ([]source.Input, error) {
	revision, err := history.Open(ctx, firstPath, f.changedSince)
	var changed []string
	if err == nil {
		changed, err = revision.Changed(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("--changed-since: %w", err)
	}
	for _, path := range f.filesForAll() {
		if slices.ContainsFunc(changed, safefs.Checkout{Root: path}.Holds) {
			return inputs, nil
		}
	}
	touchesSource := derive.Touches(ctx, changed)
	kept := source.Subset(inputs, func(input source.Input) bool {
		return !isTracked(input, revision) || slices.ContainsFunc(changed, input.DependsOn) || touchesSource(input)
	})
	if others := len(inputs) - len(kept); others > 0 {
		f.passedOver = append(f.passedOver, fmt.Sprintf("left out: %s with no change since %s", report.Count(others, "input"), f.changedSince))
	}
	return kept, nil
}

// filesForAll lists what the flags name, on which every input depends.
func (f *checkFlags) filesForAll() []string {
	files := slices.Concat(f.Values.ValueFiles, f.ClusterFiles, f.Terraform.VarFiles, f.policies, []string{f.baseline})
	for _, settings := range f.Values.SetFile {
		for setting := range strings.SplitSeq(settings, ",") {
			_, file, _ := strings.Cut(setting, "=")
			files = append(files, file)
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

// isTracked reports whether the revision's repository can tell that an input is unchanged.
func isTracked(input source.Input, revision history.Revision) bool {
	resolved, _ := safefs.Real(input.Path)
	tree, _ := safefs.Find(resolved)
	return input.Path != manifests.Stdin && tree.Root == revision.Root && (input.Err == nil || exists(input.Path))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
