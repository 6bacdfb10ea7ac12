package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	allowed []string
}

// addChoice adds such a flag. Its default is the first word.
func addChoice(command *cobra.Command, value *string, name, shorthand, usage string, allowed ...string) {
	*value = allowed[0]
	command.Flags().VarP(choice{value, allowed}, name, shorthand, usage+": "+strings.Join(allowed, ", "))
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

func (c choice) String() string { return *c.value }

func (c choice) Type() string { return "string" }

func (c choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

// atLeast is cobra.MinimumNArgs with a message that shows the usage.
func atLeast(count int) cobra.PositionalArgs {
	return func(command *cobra.Command, arguments []string) error {
		if len(arguments) < count {
			return fmt.Errorf("too few arguments; usage: %s", command.UseLine())
		}
		return nil
	}
}
