package baseline

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"scopecheck/cmd/internal/model/verdict"
	"scopecheck/cmd/internal/search"
)

// known is a finding as far as a baseline needs it.
type known struct {
	Fingerprint string               `json:"fingerprint"`
	Level       verdict.Level        `json:"baseline"`
	Object      string               `json:"object"`
	Reproduce   string               `json:"reproduce"`
	Fix         string               `json:"fix"`
	Permission  *verdict.Permission  `json:"permission"`
	Permissions []verdict.Permission `json:"permissions"`
	Merged      []known              `json:"merged"`
}

// request is one verb on one resource. An empty name or namespace stands for all.
type request struct{ verb, resource, name, namespace string }

func (k known) identifies(finding verdict.Finding) bool {
	return k.Fingerprint == finding.Fingerprint && (finding.Level == verdict.Failure || finding.Level == verdict.Warning)
}

func (k known) covers(finding verdict.Finding) bool {
	return k.identifies(finding) && k.growth(finding) == ""
}

// growth says in what way the entry falls short of its finding, or is empty.
func (k known) growth(finding verdict.Finding) string {
	now := known{Object: finding.Object, Fix: finding.Fix, Permission: finding.Permission}
	if listed, err := json.Marshal(finding.Extra["permissions"]); err == nil {
		// Anything but a list of permissions leaves the one above to go by.
		_ = json.Unmarshal(listed, &now.Permissions)
	}
	before := k.requests()
	isNew := func(asked request) bool {
		return !slices.ContainsFunc(before, func(old request) bool {
			return old.verb == asked.verb && old.resource == asked.resource &&
				k.includes(old.name, now, asked.name) && k.includes(old.namespace, now, asked.namespace)
		})
	}
	switch {
	case finding.Level == verdict.Failure && k.Level != verdict.Failure:
		return "only as a warning"
	case k.Reproduce != "" && finding.Reproduce == "":
		return "only under " + k.Reproduce
	case slices.ContainsFunc(now.requests(), isNew):
		return "not for all of these verbs, resources, names and namespaces"
	default:
		return ""
	}
}

// asksBeyond reports whether a finding refuses a verb that none of some requests does, or does so at a wider scope.
// Names and namespaces are not compared, since each setting may give others.
func asksBeyond(finding verdict.Finding, held []request) bool {
	return slices.ContainsFunc(known{Permissions: finding.Permissions()}.requests(), func(asked request) bool {
		return !slices.ContainsFunc(held, func(old request) bool {
			return old.verb == asked.verb && old.resource == asked.resource && (old.namespace == "" || asked.namespace != "")
		})
	})
}

// includes compares two names, which may follow their objects' when the release is renamed or moved.
func (k known) includes(old string, now known, name string) bool {
	if old == "" || name == "" {
		return old == ""
	}
	return old == name || k.Object != now.Object && k.ownPart(old) == now.ownPart(name) ||
		probe.ReplaceAllString(old, "") == probe.ReplaceAllString(name, "")
}

var probe = regexp.MustCompile(search.ProbePrefix + `[a-z]{3}`)

// ownPart is a name without the words that it shares with the finding's object.
func (k known) ownPart(name string) string {
	words := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/-.:", r) })
	}
	shared := words(k.Object)
	return strings.Join(slices.DeleteFunc(words(name), func(word string) bool { return slices.Contains(shared, word) }), "-")
}

func (k known) requests() []request {
	permissions := k.Permissions
	if k.Permission != nil {
		permissions = append(slices.Clip(permissions), *k.Permission)
	}
	var all []request
	for _, permission := range permissions {
		for _, verb := range permission.Verbs {
			for _, name := range k.namesIn(permission, verb) {
				all = append(all, request{verb, permission.Resource + permission.NonResourceURL, name, permission.Namespace})
			}
		}
	}
	return all
}

var ruleInFix = regexp.MustCompile(`\{apiGroups: [^{}]*\}`)

// namesIn gives the objects on which a verb is refused. A permission has room for one name, so reports
// tell of several only in the rules of the fix.
func (k known) namesIn(permission verdict.Permission, verb string) []string {
	var names []string
	for _, text := range ruleInFix.FindAllString(k.Fix, -1) {
		var rule struct{ Resources, ResourceNames, Verbs []string }
		if yaml.Unmarshal([]byte(text), &rule) != nil || !slices.Contains(rule.Resources, permission.Resource) || !slices.Contains(rule.Verbs, verb) {
			continue
		}
		if len(rule.ResourceNames) == 0 {
			return []string{permission.Name}
		}
		names = append(names, rule.ResourceNames...)
	}
	if permission.Name != "" || len(names) == 0 {
		return []string{permission.Name}
	}
	return names
}
