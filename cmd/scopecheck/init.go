package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/check/setup"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/report"
)

func initCommand() *cobra.Command {
	var plan setup.Plan
	command := &cobra.Command{
		Use:   "init [PATH...]",
		Short: "Set up a repository: write the settings, a baseline and the CI job",
		Long: `Check the paths, by default the whole repository, and say what was found. Then write the settings,
a baseline with today's findings, and a CI job that fails on new ones. A file that exists is left as it is.

Exit status: 0 whatever was found; 3 bad usage, or nothing that could be checked.`,
		Example: "  scopecheck init charts",
		RunE: func(command *cobra.Command, paths []string) error {
			if plan.Paths = paths; len(paths) == 0 {
				plan.Paths = []string{"."}
			}
			return setUp(command, plan)
		},
	}
	addChoice(command, &plan.System, "ci", "", "the CI system", "auto", setup.GitHub, setup.GitLab)
	command.Flags().StringVar(&plan.Repository, "repository", repository, "the address of the repository from which the job downloads scopecheck")
	return command
}

func setUp(command *cobra.Command, plan setup.Plan) error {
	plan.Repository = strings.TrimSuffix(strings.TrimRight(cmp.Or(plan.Repository, setup.UnknownRepository), "/"), ".git")
	if plan.System == "auto" {
		plan.System = setup.SystemHere()
	}
	if version != unreleased {
		plan.Version = version
	}
	if err := plan.Validate(); err != nil {
		return err
	}
	flags := checkFlags{matrix: "auto"}
	checker, _, results, err := flags.check(command, plan.Paths)
	if err != nil {
		return err
	}
	out, run := command.OutOrStdout(), report.Run{Results: results, PassedOver: flags.passedOver}
	var baseline bytes.Buffer
	if err := errors.Join(report.Write(out, report.Pretty, checker.Engine.Library(), run), report.Write(&baseline, "json", checker.Engine.Library(), run)); err != nil {
		return err
	}
	if !slices.ContainsFunc(results, func(checked result.Result) bool { return len(checked.Rules) > 0 }) {
		return errors.New("nothing could be checked, so nothing was written")
	}
	plan.Results = results
	files, err := plan.Files(baseline.Bytes())
	if err != nil {
		return err
	}
	fmt.Fprintln(out)
	for _, file := range files {
		if isNew, err := file.Write(); err != nil {
			return err
		} else if isNew {
			fmt.Fprintf(out, "wrote %s: %s\n", file.Path, file.Purpose)
		} else {
			fmt.Fprintf(out, "kept %s, which exists\n", file.Path)
		}
	}
	fmt.Fprintln(out, "next:", plan.NextStep())
	return nil
}
