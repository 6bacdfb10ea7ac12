package logs

import (
	"cmp"
	"regexp"
	"strings"

	"scopecheck/cmd/internal/derive/evidence"
)

// forbidden matches the current wording, that of Kubernetes 1.11 and older, and OpenShift 3's.
var forbidden = regexp.MustCompile(`(?:(?:"(?P<name>[^"\s]+)" )?is forbidden: )?User "(?P<user>[^"]+)" cannot (?P<verb>[a-z]+) (?:` +
	`path "(?P<url>[^"]+)"|` +
	`(?:resource "(?P<resource>[^"]+)" in API group "(?P<group>[^"]*)"|(?:all )?(?P<spelling>[a-z0-9][a-z0-9./-]*))` +
	` (?:in (?:the namespace|project) "(?P<namespace>[^"]+)"|at the cluster scope|in the cluster))` +
	`(?:: RBAC: \[?(?P<absent>(?:(?:cluster)?role\.rbac\.authorization\.k8s\.io "[^"]+" not found(?:, )?)+))?`)

var absentRole = regexp.MustCompile(`(cluster)?role\.rbac\.authorization\.k8s\.io "([^"]+)"`)

// scanRefusals reports whether a line holds the message of a refused request.
func (s *scanner) scanRefusals(at evidence.Position, text string) bool {
	matches := forbidden.FindAllStringSubmatch(text, -1)
	for _, match := range matches {
		// A clone lets go of the line.
		part := func(name string) string { return strings.Clone(match[forbidden.SubexpIndex(name)]) }
		account, isAccount := s.accountOf(at, part("user"))
		if !isAccount {
			continue
		}
		group, resource := parseSpelling(part("spelling"))
		target := evidence.Target{
			Group: cmp.Or(part("group"), group), Resource: cmp.Or(part("resource"), resource),
			Name: part("name"), URL: part("url"), Place: evidence.In(part("namespace")),
		}
		s.use(Refusal{
			Request:     evidence.Request{Verb: part("verb"), Target: target.Placed(), Account: account, At: at, Detail: "refused"},
			AbsentRoles: absentRoles(part("absent")),
		})
	}
	return len(matches) > 0
}

// parseSpelling reads the old wording's deployments.apps/scale.
func parseSpelling(spelling string) (group, resource string) {
	qualified, subresource, _ := strings.Cut(spelling, "/")
	resource, group, _ = strings.Cut(qualified, ".")
	return group, strings.TrimSuffix(resource+"/"+subresource, "/")
}

func absentRoles(suffix string) []string {
	var roles []string
	for _, match := range absentRole.FindAllStringSubmatch(suffix, -1) {
		kind := "Role "
		if match[1] != "" {
			kind = "ClusterRole "
		}
		roles = append(roles, kind+match[2])
	}
	return roles
}
