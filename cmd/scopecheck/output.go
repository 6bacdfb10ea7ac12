package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/policy/library"
	"scopecheck/cmd/internal/report"
)

// reportFlags are the flags of every command that reports findings.
type reportFlags struct {
	format     string
	verbose    bool
	strictness check.Strictness
}

func (f *reportFlags) addTo(command *cobra.Command) {
	addChoice(command, &f.format, "output", "o", "the report's format", report.Formats()...)
	command.Flags().BoolVar(&f.strictness.FailOnWarn, "fail-on-warn", false, "exit with status 1 for warnings, and 2 for failures")
	command.Flags().BoolVar(&f.strictness.NoFail, "no-fail", false, "exit with status 0 whatever is found")
	command.Flags().BoolVar(&f.verbose, "verbose", false, "also show each chart that has no finding, and what a value such as rbac.create=false leaves to you")
}

// finish prints the report and gives the exit status.
func (f *reportFlags) finish(command *cobra.Command, run report.Run, allowPartial bool) error {
	f.strictness.AllowPartial, run.Verbose = allowPartial, f.verbose
	lib, err := library.Embedded()
	if err != nil {
		return err
	}
	for i := range run.Results {
		if f.verbose {
			run.Results[i].ListLeft()
		}
	}
	if err := report.Write(command.OutOrStdout(), f.format, lib, run); err != nil {
		return err
	}
	for _, line := range f.asides(run) {
		complain(command.ErrOrStderr(), line)
	}
	return exitStatus(f.strictness.Status(run.Results))
}

// asides gives what must show even when the report goes to a file or a program, such as the cause of status 3.
func (f *reportFlags) asides(run report.Run) []string {
	var lines []string
	if f.format != report.Pretty {
		lines = slices.Clone(run.PassedOver)
	} else if isSameFile(os.Stdout, os.Stderr) && !f.strictness.Strict {
		return nil
	}
	for _, checked := range run.Results {
		for _, problem := range f.strictness.Problems(checked) {
			if !slices.Contains(lines, problem.String()) {
				lines = append(lines, problem.String())
			}
		}
	}
	return lines
}

func isSameFile(a, b *os.File) bool {
	first, firstErr := a.Stat()
	second, secondErr := b.Stat()
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// refuse reports an error that keeps all of the paths from being checked, such as an absent values file.
func (f *reportFlags) refuse(command *cobra.Command, paths []string, err error) error {
	checked := result.Failed("", err)
	checked.Path = strings.Join(paths, ", ")
	return f.finish(command, report.Run{Results: []result.Result{checked}}, false)
}
