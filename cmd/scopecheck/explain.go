package main

import (
	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/policy/ownrules"
	"scopecheck/cmd/internal/report/describe"
)

func explainCommand() *cobra.Command {
	var policies []string
	command := &cobra.Command{
		Use:     "explain [RULE | PROGRAM]",
		Short:   "Explain a rule, show a program's entry, or list them all",
		Example: "  scopecheck explain missing-permission\n  scopecheck explain kube-state-metrics",
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			lib, err := ownrules.Load(policies)
			if err != nil {
				return nil, cobra.ShellCompDirectiveError
			}
			return describe.Topics(lib), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, topics []string) error {
			lib, err := ownrules.Load(policies)
			switch {
			case err != nil:
				return err
			case len(topics) == 0:
				return describe.Index(command.OutOrStdout(), lib)
			default:
				return describe.Explain(command.OutOrStdout(), lib, topics[0])
			}
		},
	}
	addPolicies(command, &policies)
	return command
}
