package main

import (
	"bytes"
	"errors"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/query/annotate"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report"
)

func renderCommand() *cobra.Command {
	var flags inputFlags
	command := &cobra.Command{
		Use:   "render PATH...",
		Short: "Print the manifests with their needs as annotations, for conftest and Gatekeeper",
		Long: `Print the manifests, with the needs found in scripts, mounted configuration and other
objects written into each workload's scopecheck/needs annotation. Nothing else changes.

With - and -n it serves as a post-renderer. Helm 3 shows it no hooks, and Helm 4 takes it
through the plugin in scripts/helm4-post-renderer.`,
		Example: `  scopecheck render ./chart | conftest test --combine -
  helm install shop ./chart -n shop --post-renderer scopecheck \
    --post-renderer-args render --post-renderer-args - --post-renderer-args --namespace=shop`,
		Args: atLeast(1),
		RunE: func(command *cobra.Command, paths []string) error {
			// Part of a release must not reach the kubectl at the other end of a pipe.
			var manifests bytes.Buffer
			err := flags.eachRelease(command, paths, func(rel inspect.Release) error {
				return errors.Join(annotate.Manifests(command.Context(), &manifests, rel), tellOfUnchecked(command, rel))
			})
			if err == nil {
				_, err = manifests.WriteTo(command.OutOrStdout())
			}
			return err
		},
	}
	flags.addTo(command)
	return command
}

// tellOfUnchecked says what no annotation holds, since the host that reads the manifests cannot.
func tellOfUnchecked(command *cobra.Command, rel inspect.Release) error {
	workloads, err := rel.Workloads(command.Context())
	for _, workload := range workloads {
		for _, cause := range workload.Unchecked {
			complain(command.ErrOrStderr(), report.Label(workload.ID)+" was not fully checked: "+cause)
		}
	}
	return err
}
