package library

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"scopecheck/cmd/internal/config"
	"scopecheck/policy"
)

const metadataHeading = "# METADATA\n"

// Rule is what a rule's METADATA says of it.
type Rule struct {
	ID          string
	Package     string
	Group       string
	Title       string
	Description string
	Fix         string
	// Hosts are those of driver, conftest and gatekeeper that run it.
	Hosts []string
	// OnlyWith lists traits of the input, such as "kind.NodePool". With none of them present the rule
	// can find nothing, and the driver leaves it out. An empty list means always.
	OnlyWith []string
}

// Folder is where a built-in rule lies in policy.Files, with its test and its example.
func (r Rule) Folder() string { return strings.ReplaceAll(r.Package, ".", "/") }

// Example is a txtar archive of files that the rule finds fault with, under a command and the finding that it prints.
// A user's own rule has none.
func (r Rule) Example() string {
	text, _ := policy.Files.ReadFile(r.Folder() + "/example.txtar")
	return string(text)
}

// Rules lists the rules by id.
func (l *Library) Rules() []Rule {
	return slices.SortedFunc(slices.Values(l.rules), func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
}

// RuleIDs lists the rules' ids.
func (l *Library) RuleIDs() []string {
	var ids []string
	for _, rule := range l.Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// Rule finds a rule by its id.
func (l *Library) Rule(id string) (Rule, bool) {
	index := slices.IndexFunc(l.rules, func(rule Rule) bool { return rule.ID == id })
	if index < 0 {
		return Rule{}, false
	}
	return l.rules[index], true
}

var groupRule = regexp.MustCompile(`(?m)^group := "(.+)"$`)

func readRule(module Module, name string) (Rule, error) {
	comment, _, _ := strings.Cut(strings.TrimPrefix(module.Source, metadataHeading), "\npackage ")
	var metadata struct {
		Title       string `yaml:"title"`
		Description string `yaml:"description"`
		Custom      struct {
			Fix      string   `yaml:"fix"`
			Hosts    []string `yaml:"hosts"`
			OnlyWith []string `yaml:"only_with"`
		} `yaml:"custom"`
	}
	if err := yaml.Unmarshal([]byte(strings.ReplaceAll("\n"+comment, "\n#", "\n")), &metadata); err != nil {
		return Rule{}, fmt.Errorf("METADATA: %w", err)
	}
	group := groupRule.FindStringSubmatch(module.Source)
	if group == nil {
		return Rule{}, errors.New(`the rule lacks a line group := "NAME"`)
	}
	return Rule{
		ID: strings.ReplaceAll(name, "_", "-"), Package: module.Package, Group: group[1],
		Title: metadata.Title, Description: strings.TrimSpace(metadata.Description),
		Fix: strings.TrimSpace(metadata.Custom.Fix), Hosts: metadata.Custom.Hosts, OnlyWith: metadata.Custom.OnlyWith,
	}, nil
}

// Names gives what settings may name.
func (l *Library) Names() config.Names {
	var names config.Names
	for _, rule := range l.Rules() {
		names.Rules, names.Groups = append(names.Rules, rule.ID), append(names.Groups, rule.Group)
	}
	return names
}

var hostNames = strings.NewReplacer("driver", "scopecheck", "gatekeeper", "Gatekeeper")

// RunsIn names the rule's hosts as users know them.
func (r Rule) RunsIn() string { return hostNames.Replace(strings.Join(r.Hosts, ", ")) }
