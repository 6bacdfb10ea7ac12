package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/check"
	"scopecheck/cmd/internal/check/fix"
	"scopecheck/cmd/internal/model/result"
	"scopecheck/cmd/internal/report/describe"
	"scopecheck/cmd/internal/source"
)

type fixFlags struct {
	checkFlags
	write bool
}

func fixCommand() *cobra.Command {
	var flags fixFlags
	command := &cobra.Command{
		Use:   "fix PATH...",
		Short: "Print a patch that mends what check finds",
		Long: `Print a patch that mends what check finds, or apply it with --write.

Each edit is proved first: the finding is gone, the search finds nothing new, and no account gains anything else.
What could not be mended goes to standard error, with the rule to paste.

Exit status: 0 no failure is left, 1 some are, 3 bad usage, or input that could not be read or rendered.`,
		Example: `  scopecheck fix ./chart | git apply
  scopecheck fix ./chart --write`,
		Args: atLeast(1),
		RunE: flags.run,
	}
	flags.addTo(command)
	command.Flags().BoolVar(&flags.write, "write", false, "edit the files instead of printing a patch")
	command.Flags().Lookup("output").Hidden = true
	return command
}

func (f *fixFlags) run(command *cobra.Command, paths []string) error {
	if command.Flags().Changed("output") {
		return errors.New("fix prints a patch, and takes no --output; check -o sarif carries the same edits")
	}
	checker, inputs, results, err := f.check(command, paths)
	if err != nil {
		return err
	}
	f.strictness.AllowPartial = f.allowPartial
	var problems []error
	var status exitStatus
	var edits fix.Edits
	for i, checked := range results {
		for _, problem := range f.strictness.Problems(checked) {
			problems = append(problems, errors.New(problem.String()))
		}
		outcome, err := fix.Input(command.Context(), checker, inputs[i], checked, edits)
		if err != nil {
			return err
		}
		edits = outcome.Edits
		describe.Fixed(command.ErrOrStderr(), checked.Path, outcome)
		if len(outcome.Unmended) > 0 && !f.strictness.NoFail {
			status = 1
		}
	}
	if err := errors.Join(append(problems, f.deliver(command, edits))...); err != nil {
		return err
	}
	return status
}

func (f *fixFlags) deliver(command *cobra.Command, edits fix.Edits) error {
	if f.write {
		return edits.Write()
	}
	patch, err := edits.Patch()
	if err == nil {
		_, err = command.OutOrStdout().Write(patch)
	}
	return err
}

// attachEdits gives findings the edits that fix would make, for a format that can carry them.
func attachEdits(command *cobra.Command, checker check.Checker, inputs []source.Input, results []result.Result) error {
	for i, checked := range results {
		outcome, err := fix.Input(command.Context(), checker, inputs[i], checked, fix.Edits{})
		if err != nil {
			return err
		}
		results[i].Findings = slices.Clone(checked.Findings)
		outcome.Attach(results[i].Findings)
	}
	return nil
}
