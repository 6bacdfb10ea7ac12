package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report/describe"
)

type canIFlags struct {
	inputFlags
	account, in, subresource string
	allNamespaces            bool
}

var decisionStatus = map[inspect.Decision]exitStatus{inspect.Allowed: 0, inspect.Denied: 1, inspect.Unknown: 2}

func canICommand() *cobra.Command {
	var flags canIFlags
	command := &cobra.Command{
		Use:   "can-i VERB RESOURCE --as NAMESPACE/ACCOUNT PATH...",
		Short: "Say whether an account may make a request, and which binding, role and rule decide",
		Long: `Say whether an account may make a request, and which binding, role and rule decide.

RESOURCE is spelt as for kubectl (pods, deployments.apps, pods/log, secrets/NAME), or is a URL such as /metrics.
The request is made in the namespace of --in, else of -n, else in the account's own.

Exit status: 0 yes, 1 no, 2 unknown, 3 bad usage or input.`,
		Example: "  scopecheck can-i list pods -A --as agents/monitor ./chart",
		Args:    atLeast(3),
		RunE:    flags.run,
	}
	flags.addTo(command)
	command.Flags().StringVar(&flags.account, "as", "", "the ServiceAccount, as NAMESPACE/ACCOUNT")
	command.Flags().StringVar(&flags.in, "in", "", "the request's namespace, where it is not the release's")
	command.Flags().StringVar(&flags.subresource, "subresource", "", "a subresource, such as log or scale")
	command.Flags().BoolVarP(&flags.allNamespaces, "all-namespaces", "A", false, "ask cluster-wide")
	command.MarkFlagsOneRequired("as")
	command.MarkFlagsMutuallyExclusive("in", "all-namespaces")
	return command
}

func (f *canIFlags) run(command *cobra.Command, arguments []string) error {
	account, home, err := inspect.ParseAccount(f.account)
	if err != nil {
		return err
	}
	asked := inspect.Question{Account: account, Verb: arguments[0]}
	if !f.allNamespaces {
		asked.Namespace = cmp.Or(f.in, f.Target.Namespace, home)
	}
	var status exitStatus
	f.skipSources = true
	err = f.eachRelease(command, arguments[2:], func(rel inspect.Release) error {
		question, known := rel.Target(asked, arguments[1])
		if !known {
			complain(command.ErrOrStderr(), fmt.Sprintf("%q is neither built in nor defined in the input; asking in the core group", arguments[1]))
		}
		if f.subresource != "" {
			question.Resource += "/" + f.subresource
		}
		answers, err := rel.Ask(command.Context(), question)
		if err != nil {
			return err
		}
		describe.Answer(command.OutOrStdout(), rel, account, answers[0])
		status = max(status, decisionStatus[answers[0].Decision])
		return nil
	})
	return cmp.Or(err, error(status))
}
