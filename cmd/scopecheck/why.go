package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/derive/logs"
	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/query/why"
	"scopecheck/cmd/internal/report/describe"
)

type whyFlags struct {
	inputFlags
	account, matrix string
	// piped holds the manifests from standard input, which may be loaded more than once.
	piped []byte
}

func whyCommand() *cobra.Command {
	var flags whyFlags
	command := &cobra.Command{
		Use:   "why LOG PATH...",
		Short: "Explain the refusals in a log from the chart or manifests",
		Long: `Explain each refused request in a log from the chart or manifests: the workload, the role that comes
nearest, the template, the setting and the least fix.

LOG is a pod's log, an audit log, or - for standard input. Give a chart the values that it was installed with.

Exit status: 0 the manifests allow every request, so the cluster differs from them; 1 they refuse one;
2 they do not say; 3 bad usage or input, or no refusal in the log.`,
		Example: "  kubectl logs -n agents ds/monitor | scopecheck why - ./chart -f values.yaml",
		Args:    atLeast(2),
		RunE:    flags.run,
	}
	flags.addTo(command)
	command.Flags().StringVar(&flags.account, "as", "", "explain only the refusals of this ServiceAccount, as NAMESPACE/ACCOUNT")
	addChoice(command, &flags.matrix, "matrix", "", "search a chart's values for those that decide, or not", "auto", "none")
	return command
}

func (f *whyFlags) run(command *cobra.Command, arguments []string) error {
	log, paths := arguments[0], arguments[1:]
	options, err := evidenceOptions(command, f.account)
	if err != nil {
		return err
	}
	if slices.Contains(paths, "-") || slices.Contains(f.ClusterFiles, "-") {
		if log == "-" {
			return errors.New("standard input can hold the log or the manifests, not both")
		}
		if f.piped, err = document.Read(command.InOrStdin(), "standard input"); err != nil {
			return err
		}
	}
	refusals, notes, err := derive.Refusals(log, options)
	unread := tellNotes(command, notes, f.allowPartial)
	if err != nil {
		return errors.Join(err, unread)
	}
	releases, err := f.deployFor(command, paths, refusals)
	if err != nil {
		return err
	}
	explanations, err := why.Explain(command.Context(), releases, refusals, f.matrix == "auto")
	for _, deployed := range releases {
		unread = errors.Join(unread, f.unreadError(command, deployed.Unread))
	}
	for i, explained := range explanations {
		if i > 0 {
			fmt.Fprintln(command.OutOrStdout())
		}
		describe.Why(command.OutOrStdout(), explained, releases)
	}
	return cmp.Or(err, unread, error(whyStatus(explanations)))
}

func whyStatus(explanations []why.Explanation) exitStatus {
	decision := inspect.Allowed
	for _, explained := range explanations {
		if decision != inspect.Denied && explained.Decision != inspect.Allowed {
			decision = cmp.Or(explained.Decision, inspect.Unknown)
		}
	}
	return decisionStatus[decision]
}

// deployFor renders the paths. If they hold none of the log's accounts, it takes from the log the namespace
// and release name that the user left out.
func (f *whyFlags) deployFor(command *cobra.Command, paths []string, refusals []logs.Refusal) ([]why.Deployed, error) {
	holdsAny := func(releases []why.Deployed) bool {
		return slices.ContainsFunc(refusals, func(refusal logs.Refusal) bool {
			return slices.ContainsFunc(releases, func(deployed why.Deployed) bool { return deployed.Holds(refusal.Account) })
		})
	}
	asGiven, err := f.deploy(command, paths, why.Target{})
	if err != nil || len(asGiven) == 0 || holdsAny(asGiven) {
		return asGiven, err
	}
	for _, target := range asGiven[0].TargetsFor(refusals[0].Account) {
		if target.Namespace != "" && f.Target.Namespace != "" || target.ReleaseName != "" && f.Target.ReleaseName != "" {
			continue
		}
		if releases, err := f.deploy(command, paths, target); err == nil && holdsAny(releases) {
			complain(command.ErrOrStderr(), "going by the log, this assumes "+target.Flags())
			return releases, nil
		}
	}
	return asGiven, nil
}

func (f *whyFlags) deploy(command *cobra.Command, paths []string, target why.Target) ([]why.Deployed, error) {
	flags := f.inputFlags
	flags.Target.Namespace = cmp.Or(flags.Target.Namespace, target.Namespace)
	flags.Target.ReleaseName = cmp.Or(flags.Target.ReleaseName, target.ReleaseName)
	flags.Target.OmitCRDSchemas, flags.skipSources = true, true
	command.SetIn(bytes.NewReader(f.piped))
	judge, inputs, err := flags.load(command, paths)
	if err != nil {
		return nil, err
	}
	releases := make([]why.Deployed, len(inputs))
	for i, input := range inputs {
		if releases[i], err = why.Deploy(command.Context(), judge, input); err != nil {
			return nil, err
		}
	}
	return releases, nil
}
