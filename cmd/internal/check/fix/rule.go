package fix

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// policyRule is a rule of a role.
type policyRule struct {
	APIGroups       []string `json:"apiGroups"`
	Resources       []string `json:"resources"`
	ResourceNames   []string `json:"resourceNames"`
	NonResourceURLs []string `json:"nonResourceURLs"`
	Verbs           []string `json:"verbs"`
}

func (r policyRule) allows(held holding) bool {
	asked := held.Permission
	return slices.Contains(r.Verbs, held.Verb) && (slices.Contains(r.NonResourceURLs, asked.NonResourceURL) ||
		asked.APIGroup != nil && slices.Contains(r.APIGroups, *asked.APIGroup) && slices.Contains(r.Resources, asked.Resource) &&
			(len(r.ResourceNames) == 0 || slices.Contains(r.ResourceNames, asked.Name)))
}

// joined writes rules that differ only in their resources as one.
func joined(rules, more []policyRule) []policyRule {
	for _, rule := range more {
		at := slices.IndexFunc(rules, func(other policyRule) bool {
			return len(rule.Resources) > 0 && slices.Equal(other.APIGroups, rule.APIGroups) &&
				slices.Equal(other.Verbs, rule.Verbs) && slices.Equal(other.ResourceNames, rule.ResourceNames)
		})
		if at < 0 {
			rules = append(rules, rule)
		} else {
			rules[at].Resources = append(rules[at].Resources, rule.Resources...)
		}
	}
	return rules
}

// style is how a file writes its rules.
type style struct {
	// indent stands before a rule's dash, and nested between a key and the dashes of its list.
	indent, nested     string
	oneLine, flowLists bool
	quote              string
	// follow turns a name into the template text that gives it. It is nil where names are written out.
	follow func(name string) (expression string, follows bool)
}

var blockStyle = style{indent: "  ", nested: "  "}

var (
	nestedItem = regexp.MustCompile(`(?m)^( *)(?:- )?verbs: *\n( *)- `)
	quotedVerb = regexp.MustCompile(`verbs:[\s\[-]*(["']?)`)
)

// styleOf takes the style of the rule that starts at a spot.
func styleOf(rule spot) style {
	var lines strings.Builder
	for _, each := range rule.lines[rule.at:rule.itemEnd()] {
		lines.WriteString(each.text + "\n")
	}
	text := lines.String()
	found := style{indent: indentOf(text), oneLine: strings.HasPrefix(strings.TrimSpace(text), "- {"), flowLists: true}
	if match := nestedItem.FindStringSubmatch(text); match != nil {
		found.flowLists, found.nested = false, strings.Repeat(" ", max(len(match[2])-len(found.indent)-2, 0))
	}
	if match := quotedVerb.FindStringSubmatch(text); match != nil {
		found.quote = match[1]
	}
	return found
}

var plainWord = regexp.MustCompile(`^[a-z/][\w./-]*$`)

// word writes a user's text so that neither YAML nor a template can read it as anything else.
func (s style) word(text string) string {
	if plainWord.MatchString(text) && !slices.Contains([]string{"true", "false", "null", "yes", "no", "on", "off", "y", "n"}, text) {
		return s.quote + text + s.quote
	}
	quoted, _ := json.Marshal(text)
	return strings.ReplaceAll(string(quoted), "{{", `{\u007b`)
}

func (s style) words(texts []string, areNames bool) []string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = s.word(text)
		if areNames && s.follow != nil {
			if expression, follows := s.follow(text); follows {
				words[i] = expression
			}
		}
	}
	return words
}

func (s style) lines(rules []policyRule) []string {
	var lines []string
	for _, rule := range rules {
		lines = append(lines, s.linesOf(rule)...)
	}
	return lines
}

func (s style) linesOf(rule policyRule) []string {
	var lines []string
	for _, field := range []struct {
		key   string
		texts []string
	}{
		{"apiGroups", rule.APIGroups}, {"resources", rule.Resources}, {"resourceNames", rule.ResourceNames},
		{"nonResourceURLs", rule.NonResourceURLs}, {"verbs", rule.Verbs},
	} {
		switch words := s.words(field.texts, field.key == "resourceNames"); {
		case len(words) == 0:
		case s.flowLists:
			lines = append(lines, field.key+": ["+strings.Join(words, ", ")+"]")
		default:
			lines = append(lines, field.key+":")
			for _, word := range words {
				lines = append(lines, s.nested+"- "+word)
			}
		}
	}
	if s.oneLine {
		return []string{s.indent + "- {" + strings.Join(lines, ", ") + "}"}
	}
	for i := range lines {
		lines[i] = s.indent + "  " + lines[i]
	}
	lines[0] = s.indent + "- " + strings.TrimSpace(lines[0])
	return lines
}

// pasted gives the rules of some remedies in block style.
func pasted(remedies []remedy) string {
	var lines []string
	for _, each := range remedies {
		if each.Grant != nil {
			lines = append(lines, style{}.lines(each.Grant.Rules)...)
		}
	}
	return strings.Join(lines, "\n")
}
