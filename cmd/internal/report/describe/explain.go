package describe

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"scopecheck/cmd/internal/config/suggest"
	"scopecheck/cmd/internal/policy/library"
)

// Topics lists what Explain knows: the ids of the rules, then the names of the programs.
func Topics(lib *library.Library) []string {
	topics := lib.RuleIDs()
	for _, program := range lib.Programs() {
		topics = append(topics, program.Name)
	}
	return slices.Compact(topics)
}

// Index prints every rule and program on a line.
func Index(out io.Writer, lib *library.Library) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tGROUP\tFINDS")
	for _, rule := range lib.Rules() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", rule.ID, rule.Group, rule.Title)
	}
	fmt.Fprintln(table, "\nPROGRAM\tIMAGES")
	for _, program := range lib.Programs() {
		fmt.Fprintf(table, "%s\t%s\n", program.Name, strings.Join(program.Images, ", "))
	}
	return table.Flush()
}

// Explain prints a rule's account of itself, or a program's entry.
func Explain(out io.Writer, lib *library.Library, topic string) error {
	if rule, found := lib.Rule(topic); found {
		fmt.Fprintf(out, "%s: %s\n\n%s\n\nFix: %s\n\nGroup: %s. Runs in: %s.\n",
			rule.ID, rule.Title, rule.Description, rule.Fix, rule.Group, rule.RunsIn())
		if example := rule.Example(); example != "" {
			fmt.Fprintf(out, "\nExample:\n\n%s", example)
		}
		return nil
	}
	// "argo-cd" also stands for argo-cd-server and its siblings.
	programs := slices.DeleteFunc(lib.Programs(), func(program library.Program) bool {
		return program.Name != topic && !strings.HasPrefix(program.Name, topic+"-")
	})
	if len(programs) == 0 {
		return fmt.Errorf("no rule or program is called %q%s; scopecheck explain lists them", topic, suggest.Hint(topic, Topics(lib)))
	}
	for _, program := range programs {
		fmt.Fprintf(out, "# %s\n%s\n", program.Name, program.Module.Source)
		// A derived table has a file of its own.
		for _, module := range lib.Closure(program.Module.Package) {
			if module.Package == program.Module.Package && module.Path != program.Module.Path {
				fmt.Fprintln(out, module.Source)
			}
		}
	}
	return nil
}
