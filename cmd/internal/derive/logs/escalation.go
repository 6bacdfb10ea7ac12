package logs

import (
	"regexp"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
)

var (
	escalation    = regexp.MustCompile(`user "([^"]+)" \(groups=.*?\) is attempting to grant RBAC permissions not currently held:(.*)`)
	oldEscalation = regexp.MustCompile(`attempt to grant extra privileges: (.*?) user=(?:&|\\+u0026)?\{?([^\s}]+)`)
	clusterObject = regexp.MustCompile(`clusterrole(?:binding)?s\.rbac\.authorization\.k8s\.io "[^"]*" is forbidden`)

	labelledRule = regexp.MustCompile(`\{(?:\w+:\[[^\]]*\](?:, )?)+\}`)
	ruleField    = regexp.MustCompile(`(\w+):\[([^\]]*)\]`)
	quoted       = regexp.MustCompile(`"([^"]*)"`)
	// positionalRule is a rule as Go prints a struct.
	positionalRule = regexp.MustCompile(`\{\[([^\]]*)\] \[([^\]]*)\] \[([^\]]*)\] \[([^\]]*)\] \[([^\]]*)\]\}`)
)

// rule is a PolicyRule, by the names of its fields.
type rule map[string][]string

// scanEscalation reports whether a line is part of the refusal to write a role or binding.
// The account needs whatever it tried to grant.
func (s *scanner) scanEscalation(at evidence.Position, text string) bool {
	var user string
	rules := text
	if match := escalation.FindStringSubmatch(text); match != nil {
		user, rules = match[1], match[2]
	} else if match := oldEscalation.FindStringSubmatch(text); match != nil {
		user, rules = match[2], match[1]
	}
	if user != "" {
		s.escalation = nil
		if account, isAccount := s.accountOf(at, user); isAccount {
			s.escalation = &Refusal{Request: evidence.Request{Account: account, Detail: "to grant it"}}
			// The message does not name the namespace.
			if s.escalation.Place = evidence.AnyNamespace; clusterObject.MatchString(text) {
				s.escalation.Place = evidence.ClusterWide
			}
		}
	}
	if s.escalation == nil {
		return user != ""
	}
	listed := parseRules(rules)
	for _, one := range listed {
		s.refuseRule(at, one)
	}
	if user == "" && len(listed) == 0 {
		s.escalation = nil
	}
	return s.escalation != nil
}

func parseRules(text string) []rule {
	var rules []rule
	for _, written := range labelledRule.FindAllString(text, -1) {
		parsed := rule{}
		for _, field := range ruleField.FindAllStringSubmatch(written, -1) {
			for _, item := range quoted.FindAllStringSubmatch(field[2], -1) {
				parsed[field[1]] = append(parsed[field[1]], strings.Clone(item[1]))
			}
		}
		rules = append(rules, parsed)
	}
	for _, match := range positionalRule.FindAllStringSubmatch(text, -1) {
		parsed := rule{}
		for i, field := range []string{"Verbs", "APIGroups", "Resources", "ResourceNames", "NonResourceURLs"} {
			parsed[field] = strings.Fields(strings.Clone(match[i+1]))
		}
		rules = append(rules, parsed)
	}
	return rules
}

func (s *scanner) refuseRule(at evidence.Position, refused rule) {
	var targets []evidence.Target
	for _, url := range refused["NonResourceURLs"] {
		targets = append(targets, evidence.Target{URL: url})
	}
	for _, group := range orEmpty(refused["APIGroups"]) {
		for _, resource := range refused["Resources"] {
			for _, name := range orEmpty(refused["ResourceNames"]) {
				targets = append(targets, evidence.Target{Group: group, Resource: resource, Name: name, Place: s.escalation.Place})
			}
		}
	}
	for _, target := range targets {
		for _, verb := range refused["Verbs"] {
			refusal := *s.escalation
			refusal.Verb, refusal.Target, refusal.At = verb, target.Placed(), at
			s.use(refusal)
		}
	}
}

func orEmpty(items []string) []string {
	if len(items) == 0 {
		return []string{""}
	}
	return items
}
