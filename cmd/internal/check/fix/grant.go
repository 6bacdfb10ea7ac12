package fix

import (
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/document"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/verdict"
)

// granting tries a verb in a rule that is there, then a rule in a role that is there, and last a role of its own.
func (s scene) granting(wanted remedy) iter.Seq[proposal] {
	return func(yield func(proposal) bool) {
		var edits []edit
		for _, role := range wanted.Grant.Roles {
			edits = slices.Concat(edits, s.addingVerbs(role, wanted.Grant.Rules), s.addingToValues(role, wanted.Grant.Rules), s.addingRules(role, wanted.Grant))
		}
		for _, each := range edits {
			if !yield(proposal{remedy: wanted, edits: []edit{each}}) {
				return
			}
		}
		var caution string
		if wanted.Grant.Namespace == "" && wanted.Grant.Confined {
			caution = "this gives a cluster-wide grant to an account that had none. If it is meant to stay in its namespace, tell the program so instead"
		}
		for _, each := range s.addingRole(wanted.Grant) {
			if !yield(proposal{wanted, []edit{each}, caution}) {
				return
			}
		}
	}
}

func (s scene) rulesOf(role verdict.Place) []any {
	if role.Document == nil {
		return nil
	}
	return manifest.List(s.Objects[*role.Document].Body, "rules")
}

func (s scene) addingVerbs(role verdict.Place, rules []policyRule) []edit {
	if len(rules) != 1 || len(rules[0].ResourceNames) > 0 {
		return nil
	}
	var edits []edit
	for i, written := range s.rulesOf(role) {
		isOnly := func(key string, texts []string) bool {
			return slices.EqualFunc(manifest.List(written, key), texts, func(a any, b string) bool { return a == b })
		}
		last := len(manifest.List(written, "verbs")) - 1
		verb, isFound := s.spotOf(role, "rules", i, "verbs", last)
		if !isFound || !isOnly("resources", rules[0].Resources) || !isOnly("apiGroups", rules[0].APIGroups) || !isOnly("resourceNames", nil) {
			continue
		}
		if match := lastFlowVerb.FindStringSubmatchIndex(verb.line()); match != nil {
			words := style{quote: verb.line()[match[2]:match[3]]}.words(rules[0].Verbs, false)
			edits = append(edits, verb.replacing(verb.at, verb.line()[:match[3]]+", "+strings.Join(words, ", ")+verb.line()[match[3]:]))
		} else if match := blockVerb.FindStringSubmatch(verb.line()); match != nil {
			words := style{quote: match[2]}.words(rules[0].Verbs, false)
			for j := range words {
				words[j] = match[1] + words[j]
			}
			edits = append(edits, verb.inserting(verb.at+1, words...))
		}
	}
	return edits
}

var (
	lastFlowVerb = regexp.MustCompile(`verbs: *\[[^\]]*\w(["']?) *\]`)
	blockVerb    = regexp.MustCompile(`^( *- +)(["']?)\w+`)
	startsItem   = regexp.MustCompile(`^ *- `)
	rulesKey     = regexp.MustCompile(`^ *rules: *(#.*)?$`)
	flowRules    = regexp.MustCompile(`^( *rules: *\[.*?) *\] *$`)
	fromValues   = regexp.MustCompile(`\.Values((?:\.\w+)+)`)
	emittedAt    = regexp.MustCompile(`n?indent (\d)`)
)

// addingRules writes after the last rule that the role always has, or else before its first.
func (s scene) addingRules(role verdict.Place, wanted *grant) []edit {
	key, isFound := s.spotOf(role, "rules")
	if !isFound {
		return nil
	}
	at, written := key.at+1, style{indent: indentOf(key.line()) + "  ", nested: "  "}
	if match := flowRules.FindStringSubmatch(key.line()); match != nil {
		items := style{oneLine: true, flowLists: true}.lines(wanted.Rules)
		joined := strings.ReplaceAll(", "+strings.Join(items, ", "), ", - ", ", ")
		return []edit{key.replacing(key.at, strings.Replace(match[1]+joined, "[, ", "[", 1)+"]")}
	} else if !rulesKey.MatchString(key.line()) {
		return nil
	}
	for i := range s.rulesOf(role) {
		rule, isFound := s.spotOf(role, "rules", i)
		if !isFound {
			continue
		} else if startsItem.MatchString(rule.line()) && rule.path == key.path {
			written = styleOf(rule)
			if rule.isInBranchOf(key) {
				at = rule.itemEnd()
			}
		} else if match := emittedAt.FindStringSubmatch(rule.line()); match != nil && i == 0 {
			written.indent = strings.Repeat(" ", int(match[1][0]-'0'))
		}
	}
	var edits []edit
	for _, lines := range s.ruleLines(written, wanted) {
		for _, variant := range s.gated(wanted, key.path, written.indent, lines) {
			edits = append(edits, key.inserting(at, variant...))
		}
	}
	return edits
}

// ruleLines writes names as they are and, where they hold an object's or the release's, so that they follow it.
func (s scene) ruleLines(written style, wanted *grant) [][]string {
	plain := written.lines(wanted.Rules)
	written.follow = func(name string) (string, bool) { return s.following(name, wanted) }
	if following := written.lines(wanted.Rules); !slices.Equal(following, plain) {
		return [][]string{following, plain}
	}
	return [][]string{plain}
}

func (s scene) following(name string, wanted *grant) (string, bool) {
	if s.input.Chart == nil || !plainWord.MatchString(name) {
		return "", false
	}
	for _, place := range slices.Concat([]verdict.Place{wanted.Workload}, wanted.Roles) {
		if expression, isFound := s.expression(verdict.Place{Document: place.Document}, "metadata", "name"); isFound && strings.Contains(expression, "{{") {
			if rest, follows := strings.CutPrefix(name, s.Objects[*place.Document].Name()); follows {
				return unquoted(expression) + rest, true
			}
		}
	}
	before, after, follows := strings.Cut("-"+name+"-", "-"+s.Name+"-")
	return strings.Trim(before+"-{{ .Release.Name }}-"+after, "-"), follows
}

// addingToValues edits the list in values.yaml that a role's rules are printed from.
func (s scene) addingToValues(role verdict.Place, rules []policyRule) []edit {
	rule, isFound := s.spotOf(role, "rules", 0)
	if !isFound || s.input.Chart == nil || startsItem.MatchString(rule.line()) {
		return nil
	}
	// A with or range just above may have chosen the list.
	match := fromValues.FindStringSubmatch(rule.line() + rule.lines[max(rule.at-1, 0)].text + rule.lines[max(rule.at-2, 0)].text)
	folder, _, _ := strings.Cut(rule.path, "templates"+string(filepath.Separator))
	values, isOpen := s.drafts.open(filepath.Join(folder, "values.yaml"))
	if match == nil || !isOpen {
		return nil
	}
	var path []any
	for name := range strings.SplitSeq(match[1][1:], ".") {
		path = append(path, name)
	}
	lineOf := document.Document{Text: values.text()}.Lines()
	var last spot
	for i := 0; lineOf(append(slices.Clip(path), i)...) > max(lineOf(path...), last.at+1); i++ {
		last = spot{values, lineOf(append(slices.Clip(path), i)...) - 1}
	}
	if last.at == 0 || !startsItem.MatchString(last.line()) {
		return nil
	}
	return []edit{values.inserting(last.itemEnd(), styleOf(last).lines(rules)...)}
}
