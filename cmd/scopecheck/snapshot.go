package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/remote/snapshot"
)

func snapshotCommand() *cobra.Command {
	var options snapshot.Options
	command := &cobra.Command{
		Use:   "snapshot",
		Short: "Print what a cluster holds, without secret values",
		Long: `Print the workloads, RBAC, nodes and APIs of a cluster, for check to audit or to take as --cluster.

It only lists. Secrets keep their keys and lose their values. A kind that you may not list is named,
and counts as unknown.

Exit status: 0 all that you may list was read; 3 the cluster, or a kind, could not be read.`,
		Example: `  scopecheck snapshot --context prod > prod.yaml
  scopecheck check prod.yaml
  scopecheck check ./chart --cluster prod.yaml`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			taken, err := snapshot.Take(command.Context(), options)
			if err != nil {
				return err
			}
			if err := taken.Write(command.OutOrStdout()); err != nil {
				return err
			}
			if len(taken.Forbidden) > 0 {
				complain(command.ErrOrStderr(), "you may not list these kinds, so they count as unknown: "+strings.Join(taken.Forbidden, ", "))
			}
			return taken.Err
		},
	}
	command.Flags().StringVar(&options.Kubeconfig, "kubeconfig", "", "the kubeconfig (default $KUBECONFIG, else ~/.kube/config)")
	command.Flags().StringVar(&options.Context, "context", "", "the kubeconfig's context (default its current one)")
	command.Flags().DurationVar(&options.Timeout, "timeout", time.Minute, "the most time for one request")
	return command
}
