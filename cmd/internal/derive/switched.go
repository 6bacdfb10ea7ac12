package derive

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	helm "helm.sh/helm/v3/pkg/chart"
)

// switched holds verbs by template, and then by "GROUP/RESOURCE".
type switched = map[string]map[string][]string

// switchedRules gives the verbs that a chart grants only under some setting which does more than grant them.
// The author of such a rule knew when the program needs it, so it settles a need that the source leaves open.
func switchedRules(chart *helm.Chart) switched {
	withRules, all := map[string]string{}, switched{}
	var others strings.Builder
	for _, template := range chart.Templates {
		if text := string(template.Data); strings.Contains(text, "verbs:") {
			withRules[template.Name] = text
		} else if !strings.HasSuffix(template.Name, ".txt") {
			others.WriteString(text)
		}
	}
	usedElsewhere := valuesIn(others.String())
	for name, text := range withRules {
		all[name] = switchedIn(text, usedElsewhere)
	}
	for _, subchart := range chart.Dependencies() {
		for name, verbs := range switchedRules(subchart) {
			all[path.Join("charts", subchart.Name(), name)] = verbs
		}
	}
	return all
}

func switchedIn(template string, usedElsewhere []string) map[string][]string {
	scan := ruleScan{usedElsewhere: usedElsewhere, rule: map[string][]scannedWord{}, switched: map[string][]string{}}
	trees, tree := map[string]*parse.Tree{}, parse.New("")
	tree.Mode = parse.SkipFuncCheck
	// A template that does not parse is reported by its render.
	_, _ = tree.Parse(template, "", "", trees)
	for _, defined := range trees {
		scan.list(defined.Root, false)
		scan.endRule()
	}
	for resource, verbs := range scan.switched {
		scan.switched[resource] = slices.Compact(slices.Sorted(slices.Values(verbs)))
	}
	return scan.switched
}

var (
	valuePath = regexp.MustCompile(`\.Values((?:\.\w+)+)`)
	comment   = regexp.MustCompile(`#.*`)
	ruleWord  = regexp.MustCompile(`[\w*][\w./*-]*:?|""|''`)
)

func valuesIn(text string) (paths []string) {
	for _, match := range valuePath.FindAllStringSubmatch(text, -1) {
		paths = append(paths, match[1]+".")
	}
	return paths
}

// ruleScan goes through the words of each rule in a template, with whether a setting switches them.
type ruleScan struct {
	usedElsewhere []string
	// rule holds the words under each key so far, and key is the last of those.
	rule     map[string][]scannedWord
	key      string
	switched map[string][]string
}

type scannedWord struct {
	text       string
	isSwitched bool
}

func (s *ruleScan) list(nodes *parse.ListNode, isSwitched bool) {
	for i := 0; nodes != nil && i < len(nodes.Nodes); i++ {
		switch node := nodes.Nodes[i].(type) {
		case *parse.TextNode:
			s.text(string(node.Text), isSwitched)
		case *parse.IfNode:
			s.branch(node.BranchNode, isSwitched)
		case *parse.WithNode:
			s.branch(node.BranchNode, isSwitched)
		case *parse.RangeNode:
			s.branch(node.BranchNode, isSwitched)
		}
	}
}

func (s *ruleScan) branch(node parse.BranchNode, isSwitched bool) {
	paths := valuesIn(node.Pipe.String())
	// A condition on a helper's argument or on the cluster names no value.
	isSwitched = isSwitched || len(paths) == 0 || slices.ContainsFunc(paths, func(value string) bool {
		return slices.ContainsFunc(s.usedElsewhere, func(used string) bool { return strings.HasPrefix(value, used) })
	})
	s.list(node.List, isSwitched)
	s.list(node.ElseList, isSwitched)
}

func (s *ruleScan) text(text string, isSwitched bool) {
	for _, word := range ruleWord.FindAllString(comment.ReplaceAllString(text, ""), -1) {
		key, isKey := strings.CutSuffix(word, ":")
		if !isKey {
			s.rule[s.key] = append(s.rule[s.key], scannedWord{strings.Trim(word, `"'`), isSwitched})
			continue
		}
		if _, isRepeated := s.rule[key]; isRepeated || key == "rules" {
			s.endRule()
		}
		s.key, s.rule[key] = key, nil
	}
}

func (s *ruleScan) endRule() {
	for _, group := range s.rule["apiGroups"] {
		for _, resource := range s.rule["resources"] {
			for _, verb := range s.rule["verbs"] {
				if key := group.text + "/" + resource.text; group.isSwitched || resource.isSwitched || verb.isSwitched {
					s.switched[key] = append(s.switched[key], verb.text)
				}
			}
		}
	}
	clear(s.rule)
}
