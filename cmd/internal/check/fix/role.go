package fix

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/model/verdict"
)

// addingRole writes a role and its binding before a binding of the account, and so under that one's conditions.
func (s scene) addingRole(wanted *grant) []edit {
	var edits []edit
	for _, subject := range wanted.Bindings {
		binding := verdict.Place{Document: subject.Document}
		start, isFound := s.startOf(binding)
		if !isFound {
			continue
		}
		written := blockStyle
		for i := range s.Objects {
			if rule, isFound := s.spotOf(verdict.Place{Document: &i}, "rules", 0); isFound && len(s.rulesOf(verdict.Place{Document: &i})) > 0 && startsItem.MatchString(rule.line()) {
				written = styleOf(rule)
				break
			}
		}
		for _, rules := range s.ruleLines(written, wanted) {
			lines, isWritten := s.roleLines(wanted, subject, rules, start.path)
			if !isWritten {
				continue
			}
			for _, variant := range s.gated(wanted, start.path, "", lines) {
				// An action before the binding may swallow the line end, which would join it to the new text.
				if start.at > 0 && strings.HasSuffix(start.lines[start.at-1].text, "-}}") {
					variant[0] = strings.Replace(variant[0], "{{- if", "{{ if", 1)
				}
				edits = append(edits, start.inserting(start.at, variant...))
			}
		}
	}
	return edits
}

// startOf finds the first line of an object.
func (s scene) startOf(object verdict.Place) (spot, bool) {
	start, isFound := s.spotOf(object)
	// The comments above an object are about it.
	for isFound && start.at > 0 && strings.HasPrefix(start.lines[start.at-1].text, "#") {
		start.at--
	}
	return start, isFound
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

func (s scene) roleLines(wanted *grant, subject verdict.Place, rules []string, file string) ([]string, bool) {
	binding := verdict.Place{Document: subject.Document}
	name, hasName := s.expression(binding, "metadata", "name")
	account, hasAccount := s.expression(subject, "name")
	home, hasHome := s.expression(subject, "namespace")
	if !hasHome {
		home, hasHome = s.namespaceText(s.Objects[*wanted.Workload.Document].Namespace(s.Namespace), wanted, file)
	}
	about := slices.Concat(wanted.Rules[0].Resources, wanted.Rules[0].NonResourceURLs)[0]
	name = unquoted(name) + "-" + strings.Trim(notInNames.ReplaceAllString(about, "-"), "-")
	kind, metadata := "ClusterRole", []string{"metadata:", "  name: " + name}
	if wanted.Namespace != "" {
		namespace, isKnown := s.namespaceText(wanted.Namespace, wanted, file)
		kind, metadata, hasName = "Role", append(metadata, "  namespace: "+namespace), hasName && isKnown
	}
	metadata = append(metadata, hookAnnotations(s.Objects[*binding.Document])...)
	const apiVersion = "apiVersion: rbac.authorization.k8s.io/v1"
	return slices.Concat(
		[]string{apiVersion, "kind: " + kind}, metadata, []string{"rules:"}, rules,
		[]string{"---", apiVersion, "kind: " + kind + "Binding"}, metadata,
		[]string{"roleRef:", "  apiGroup: rbac.authorization.k8s.io", "  kind: " + kind, "  name: " + name},
		[]string{"subjects:", "  - kind: ServiceAccount", "    name: " + account, "    namespace: " + home, "---"},
	), hasName && hasAccount && hasHome
}

// namespaceText writes a namespace so that it follows whatever gave it: the workload's, or a value.
func (s scene) namespaceText(namespace string, wanted *grant, file string) (string, bool) {
	if s.Objects[*wanted.Workload.Document].Namespace(s.Namespace) == namespace {
		if expression, isWritten := s.expression(wanted.Workload, "metadata", "namespace"); isWritten {
			return expression, true
		}
	}
	for _, each := range s.triggers {
		if each.value == namespace {
			reference, isReadable := s.reference(each.path, file)
			return "{{ " + reference + " }}", isReadable && !each.isElement
		}
	}
	if s.input.Chart != nil && namespace == s.Namespace {
		return "{{ .Release.Namespace }}", true
	}
	return style{}.word(namespace), true
}

// hookAnnotations has the new objects come and go with a binding that is a hook.
func hookAnnotations(binding manifest.Object) []string {
	var lines []string
	annotations := maps.Clone(manifest.Table(binding.Body, "metadata", "annotations"))
	if _, isHook := annotations["helm.sh/hook"]; isHook {
		// Hooks of one weight run by name, and the new names may come after the workload's.
		weight, _ := strconv.Atoi(fmt.Sprint(annotations["helm.sh/hook-weight"]))
		annotations["helm.sh/hook-weight"] = weight - 1
	}
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if (strings.HasPrefix(key, "helm.sh/hook") || strings.HasPrefix(key, "argocd.argoproj.io/")) && plainWord.MatchString(key) {
			lines = append(lines, fmt.Sprintf("    %s: %s", key, style{}.word(fmt.Sprint(annotations[key]))))
		}
	}
	if lines == nil {
		return nil
	}
	return append([]string{"  annotations:"}, lines...)
}
