package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"scopecheck/cmd/internal/derive"
	"scopecheck/cmd/internal/derive/evidence"
	"scopecheck/cmd/internal/derive/project"
	"scopecheck/cmd/internal/derive/table"
	"scopecheck/cmd/internal/policy/engine"
	"scopecheck/cmd/internal/policy/ownrules"
	"scopecheck/cmd/internal/query/annotate"
	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report/describe"
)

type deriveFlags struct {
	format, account string
	allowPartial    bool
}

func deriveCommand() *cobra.Command {
	var flags deriveFlags
	command := &cobra.Command{
		Use:   "derive PATH... [-- [NAME=VALUE...] ARGS...]",
		Short: "Print the needs that source code or a log shows, in the annotation's format",
		Long: `Print the needs that source code or a log shows, in the format of the scopecheck/needs annotation.

PATH is a Go main package or module, Python (experimental), a shell script, a pod's log, an audit log, or - for
standard input. Reading Go runs "go list", with downloads off. Unresolved calls are listed on standard error.

Of a Go program it prints all that any command line needs. After --, give the variables and arguments of one
to get only its needs. -o program prints an entry for the catalogue, with the condition of each need.

Exit status: 0, or 3 for bad usage or input that could not be read.`,
		Example: `  scopecheck derive ./cmd/controller
  scopecheck derive ./cmd/controller -- WATCH_NAMESPACE=shop serve --leader-elect
  kubectl logs deploy/monitor | scopecheck derive -
  scopecheck derive audit.log --as agents/monitor`,
		Args: atLeast(1),
		RunE: flags.run,
	}
	addChoice(command, &flags.format, "output", "o", "the format", "yaml", "json", "program")
	command.Flags().StringVar(&flags.account, "as", "", "take from logs only this ServiceAccount, as NAMESPACE/ACCOUNT")
	command.Flags().BoolVar(&flags.allowPartial, "allow-partial", false, "do not exit with status 3 for input that could only partly be read")
	return command
}

func (f *deriveFlags) run(command *cobra.Command, paths []string) error {
	var line []string
	if dash := command.ArgsLenAtDash(); dash > 0 {
		paths, line = paths[:dash], append([]string{}, paths[dash:]...)
	}
	if line != nil && f.format == "program" {
		return errors.New("-o program is for every command line; leave out -- and what follows it")
	}
	options, err := evidenceOptions(command, f.account)
	if err != nil {
		return err
	}
	found, err := derive.Read(command.Context(), paths, options)
	// An empty list would say that nothing is needed.
	if len(found.Requests) > 0 || err == nil && len(found.Unread) == 0 {
		err = errors.Join(err, f.print(command, found, paths[0], line))
		if f.format == "yaml" && term.IsTerminal(int(os.Stdout.Fd())) {
			// The comments have just shown them.
			found.Unresolved = nil
		}
	}
	if accounts := found.Accounts(); len(accounts) > 1 {
		complain(command.ErrOrStderr(), fmt.Sprintf("these are the needs of %d accounts; choose one with --as: %s", len(accounts), strings.Join(accounts[:min(len(accounts), 20)], ", ")))
	}
	return errors.Join(err, tellNotes(command, found, f.allowPartial))
}

// print gives the needs of a command line, or without one all needs.
func (f *deriveFlags) print(command *cobra.Command, found evidence.Evidence, path string, line []string) error {
	out, needs := command.OutOrStdout(), found.Needs()
	if line != nil {
		lib, err := ownrules.Load(nil)
		if err != nil {
			return err
		}
		if needs, err = annotate.NeedsOfCommandLine(command.Context(), engine.New(lib), table.Of(found, "source"), line); err != nil {
			return err
		}
	}
	switch f.format {
	case "program":
		name, address := project.Identify(path)
		return describe.DerivedProgram(out, describe.Program{Name: name, Source: address}, table.Of(found, "source"))
	case "json":
		return describe.DerivedJSON(out, needs)
	default:
		return describe.DerivedYAML(out, needs, found.Unresolved)
	}
}

func evidenceOptions(command *cobra.Command, account string) (options derive.Options, err error) {
	if account != "" {
		account, _, err = inspect.ParseAccount(account)
	}
	return derive.Options{Stdin: command.InOrStdin(), Account: strings.TrimPrefix(account, "ServiceAccount/")}, err
}

// tellNotes prints what the evidence says beside its requests. What could not be read becomes the error.
func tellNotes(command *cobra.Command, found evidence.Evidence, allowPartial bool) error {
	for _, note := range found.Remarks {
		complain(command.ErrOrStderr(), note.String())
	}
	for _, note := range found.Unresolved {
		complain(command.ErrOrStderr(), "unresolved: "+note.String())
	}
	var problems []error
	for _, note := range found.Unread {
		if allowPartial {
			complain(command.ErrOrStderr(), "left out: "+note.String())
		} else {
			problems = append(problems, errors.New(note.String()))
		}
	}
	return errors.Join(problems...)
}
