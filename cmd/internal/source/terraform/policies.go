package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/terraform/config"
	"scopecheck/cmd/internal/source/terraform/partial"
)

// The kinds of policy.
const (
	identityPolicy = "identity"
	resourcePolicy = "resource"
	trustPolicy    = "trust"
)

type policy struct {
	place
	Kind string `json:"kind"`
	// Complete is false when some statements could not be read.
	Complete   bool        `json:"complete"`
	Statements []statement `json:"statements"`
}

type statement struct {
	Sid          string              `json:"sid"`
	Effect       string              `json:"effect"`
	Actions      []string            `json:"actions"`
	NotActions   []string            `json:"notActions"`
	Resources    []string            `json:"resources"`
	NotResources []string            `json:"notResources"`
	Principals   map[string][]string `json:"principals"`
	Conditions   []condition         `json:"conditions"`

	File string `json:"file"`
	Line int    `json:"line"`
	// ActionLines gives the line of each of Actions.
	ActionLines []int `json:"actionLines"`
}

type condition struct {
	Test   string   `json:"test"`
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// policyArguments lists the arguments that hold a policy, in whichever AWS resource has them.
var policyArguments = []string{"policy", "assume_role_policy", "policy_document", "access_policy", "access_policies", "resource_policy"}

func (g gatherer) policies() []policy {
	var found []policy
	for _, each := range g.Resources {
		if !strings.HasPrefix(each.Type, "aws_") {
			continue
		}
		for _, argument := range policyArguments {
			if text := manifest.Text(each.Values, argument); text != "" {
				found = append(found, g.policy(each, argument, text))
			}
		}
		for _, inline := range config.AsList(each.Values["inline_policy"]) {
			found = append(found, g.policy(each, "inline_policy", manifest.Text(inline, "policy")))
		}
		if each.Type == "aws_lambda_permission" {
			found = append(found, g.lambdaPermission(each))
		}
	}
	return found
}

func (g gatherer) policy(of config.Resource, argument, text string) policy {
	made := policy{place: g.place(of), Kind: resourcePolicy, Complete: true, Statements: []statement{}}
	switch {
	case argument == "assume_role_policy":
		made.Kind = trustPolicy
	case strings.HasPrefix(of.Type, "aws_iam_"):
		made.Kind = identityPolicy
	}
	source, line := g.author(of, argument, text)
	for _, written := range config.Statements(text) {
		values, ok := written.(map[string]any)
		if !ok {
			made.Complete = false
			continue
		}
		next := g.statement(values)
		next.locate(source, line)
		made.Statements, line = append(made.Statements, next), next.Line+1
	}
	switch {
	case made.Complete:
	case !isKnown(text):
		g.notChecked(of, "part of its "+argument+" is not known before apply")
	case strings.Contains(text, "Statement"):
		g.notChecked(of, "its "+argument+" is not a well-formed policy")
	}
	return made
}

// author finds where a policy's text is written: in an aws_iam_policy_document, or in the resource itself.
func (g gatherer) author(of config.Resource, argument, text string) (config.Resource, int) {
	if document, ok := g.documents[text]; ok {
		return document, document.Line
	}
	return of, of.Find(argument+" ", of.Line)
}

func (s *statement) locate(source config.Resource, from int) {
	quoted := func(text string) string { return `"` + text + `"` }
	anchor := s.Sid
	if len(s.Actions) > 0 {
		anchor = cmp.Or(anchor, s.Actions[0])
	}
	s.File, s.Line = source.File, min(source.Find(quoted(anchor), from), source.Line+max(len(source.Source)-1, 0))
	s.ActionLines = make([]int, len(s.Actions))
	for i, action := range s.Actions {
		s.ActionLines[i] = source.Find(quoted(action), s.Line)
	}
}

func (g gatherer) statement(values map[string]any) statement {
	made := statement{
		Sid: manifest.Text(values, "Sid"), Effect: manifest.Text(values, "Effect"),
		Actions: texts(values["Action"]), NotActions: texts(values["NotAction"]),
		Resources: texts(values["Resource"]), NotResources: texts(values["NotResource"]),
		Principals: map[string][]string{}, Conditions: conditions(values["Condition"]),
	}
	for i, resource := range made.Resources {
		// An ARN that is not known yet is still no "*".
		if origin, _ := g.Symbols.Origin(resource); strings.HasSuffix(cmp.Or(origin.Attribute, origin.Address), "arn") {
			made.Resources[i] = "arn:" + resource
		}
	}
	if text := manifest.Text(values, "Principal"); text != "" {
		made.Principals["*"] = []string{text}
	}
	for kind, identifiers := range manifest.Table(values, "Principal") {
		made.Principals[kind] = texts(identifiers)
	}
	return made
}

func conditions(written any) []condition {
	unknown := condition{partial.Placeholder, partial.Placeholder, []string{partial.Placeholder}}
	if isSymbol(written) {
		return []condition{unknown}
	}
	found, tests := []condition{}, manifest.Table(written)
	for _, test := range slices.Sorted(maps.Keys(tests)) {
		if isSymbol(tests[test]) {
			found = append(found, unknown)
		}
		keys := manifest.Table(tests, test)
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			found = append(found, condition{test, key, texts(keys[key])})
		}
	}
	return found
}

// lambdaPermission gives the statement that the resource adds to a function's policy.
func (g gatherer) lambdaPermission(of config.Resource) policy {
	principal, kind := manifest.Text(of.Values, "principal"), "AWS"
	if strings.HasSuffix(principal, ".amazonaws.com") {
		kind = "Service"
	}
	keys := map[string]any{}
	for argument, key := range map[string]string{"source_arn": "aws:SourceArn", "source_account": "aws:SourceAccount", "principal_org_id": "aws:PrincipalOrgID"} {
		if value := manifest.Text(of.Values, argument); value != "" {
			keys[key] = value
		}
	}
	made := g.statement(map[string]any{
		"Effect": "Allow", "Action": of.Values["action"], "Principal": map[string]any{kind: principal},
		"Condition": map[string]any{"StringLike": keys},
	})
	made.locate(of, of.Line)
	return policy{place: g.place(of), Kind: resourcePolicy, Complete: true, Statements: []statement{made}}
}
