package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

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
	command.Flags().BoolVar(&f.verbose, "verbose", false, "also list what a setting leaves to you, such as the roles under rbac.create=false")
}

// finish prints the report and gives the exit status.
func (f *reportFlags) finish(command *cobra.Command, results []result.Result, allowPartial bool) error {
	f.strictness.AllowPartial = allowPartial
	lib, err := library.Embedded()
	if err != nil {
		return err
	}
	for i := range results {
		if f.verbose {
			results[i].ListLeft()
		}
	}
	if err := report.Write(command.OutOrStdout(), f.format, lib, results); err != nil {
		return err
	}
	// The cause of status 3 must show even when the report goes to a file or a program.
	if f.format != report.Pretty || !term.IsTerminal(int(os.Stdout.Fd())) {
		for _, checked := range results {
			for _, problem := range f.strictness.Problems(checked) {
				complain(command.ErrOrStderr(), problem.String())
			}
		}
	}
	return exitStatus(f.strictness.Status(results))
}

// refuse reports an error that keeps all of the paths from being checked, such as an absent values file.
func (f *reportFlags) refuse(command *cobra.Command, paths []string, err error) error {
	checked := result.Failed("", err)
	checked.Path = strings.Join(paths, ", ")
	return f.finish(command, []result.Result{checked}, false)
}
