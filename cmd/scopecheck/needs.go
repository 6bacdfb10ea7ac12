package main

import (
	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report/describe"
)

type needsFlags struct {
	inputFlags
	format    string
	installer bool
	unused    bool
}

func needsCommand() *cobra.Command {
	var flags needsFlags
	command := &cobra.Command{
		Use:     "needs PATH...",
		Short:   "List what each workload needs, and what grants it",
		Example: "  scopecheck needs ./chart --set clusterScope=false",
		Args:    atLeast(1),
		RunE:    flags.run,
	}
	flags.addTo(command)
	command.Flags().BoolVar(&flags.installer, "installer", false, "print the least roles that can install the release instead")
	command.Flags().BoolVar(&flags.unused, "unused", false, "list the grants that no need uses instead")
	command.MarkFlagsMutuallyExclusive("installer", "unused")
	addChoice(command, &flags.format, "output", "o", "the format", "table", "rbac", "mermaid")
	command.MarkFlagsMutuallyExclusive("output", "unused")
	return command
}

func (f *needsFlags) run(command *cobra.Command, paths []string) error {
	return f.eachRelease(command, paths, func(rel inspect.Release) error {
		if f.installer {
			installer, err := rel.Installer(command.Context())
			if err != nil {
				return err
			}
			return describe.Installer(command.OutOrStdout(), installer)
		}
		if f.unused {
			accounts, err := rel.Unused(command.Context())
			if err != nil {
				return err
			}
			return describe.Unused(command.OutOrStdout(), rel.Path, accounts)
		}
		if f.format == "mermaid" {
			links, err := rel.Links(command.Context())
			if err == nil {
				describe.Mermaid(command.OutOrStdout(), links)
			}
			return err
		}
		workloads, err := rel.Workloads(command.Context())
		if err != nil {
			return err
		}
		if f.format == "rbac" {
			return describe.RBAC(command.OutOrStdout(), workloads)
		}
		return describe.Needs(command.OutOrStdout(), workloads)
	})
}
