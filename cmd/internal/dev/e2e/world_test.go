//go:build e2e

package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"scopecheck/cmd/internal/query/inspect"
)

// The vocabulary is small, so that rules and questions often meet. Each list mixes what works with its near misses.
var (
	worldNamespaces = []string{"demo", "shop", "kube-system"}
	worldAccounts   = []string{"app", "agent", "default"}
	worldVerbs      = []string{"get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "bind"}
	worldNames      = []string{"web", "lock", "demo", "extension-apiserver-authentication", "*"}
	worldResources  = [][2]string{
		{"", "pods"}, {"", "pods/log"}, {"", "pods/exec"}, {"", "configmaps"}, {"", "secrets"}, {"", "serviceaccounts/token"},
		{"", "nodes"}, {"", "nodes/metrics"}, {"", "namespaces"}, {"", "namespaces/status"}, {"", "events"},
		{"apps", "deployments"}, {"apps", "deployments/scale"}, {"coordination.k8s.io", "leases"}, {"events.k8s.io", "events"},
		{"rbac.authorization.k8s.io", "roles"}, {"authentication.k8s.io", "tokenreviews"},
		{"authorization.k8s.io", "selfsubjectaccessreviews"}, {"example.test", "widgets"},
	}
	worldURLs = []string{"/metrics", "/metrics/", "/metrics/slis", "/healthz", "/api", "/apis/apps", "/version/", "/openid/v1/jwks", "/logs"}

	oddVerbs     = []any{"*", "*", "GET", "read"}
	oddGroups    = []any{"*", "*", "core", "v1", "extensions", nil}
	oddResources = []any{"*", "*", "*/log", "*/scale", "*/status", "pods/*", "*/*", "pod*", "Pods", "pod", "po"}
	oddNames     = []any{"", nil}
	oddURLs      = []any{"*", "/met*", "/metrics/*", "/m*s", "metrics", "/*", "/metrics**"}

	builtinRoles = []string{
		"view", "view", "edit", "edit", "admin", "cluster-admin", "system:auth-delegator", "system:monitoring",
		"system:kube-scheduler", "system:kubelet-api-admin", "system:node-proxier", "system:heapster",
	}
)

const (
	rbacGroup = "rbac.authorization.k8s.io"
	tierLabel = "scopecheck.test/tier"
	// absentRole is bound now and then, and exists nowhere.
	absentRole = "ghost"
)

type table = map[string]any

// world makes random RBAC objects that the API server accepts, and questions about them.
type world struct {
	*rand.Rand

	seed    uint64
	objects []table
	rules   []table
}

func newWorld(seed uint64) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed}
	for i := range 6 {
		w.addClusterRole(i)
	}
	for _, namespace := range worldNamespaces {
		// A Role shares its name with a ClusterRole, and with Roles elsewhere.
		w.add("Role", namespace, w.roleName(0), table{"rules": w.someRules(false)})
		w.add("Role", namespace, w.roleName(1), table{"rules": w.someRules(false)})
		for i := range 2 + w.IntN(3) {
			w.addBinding("RoleBinding", namespace, i)
		}
	}
	for i := range 1 + w.IntN(4) {
		w.addBinding("ClusterRoleBinding", "", i)
	}
	return w
}

// roleName differs between worlds, because the controller can bring back a role that was just deleted.
func (w *world) roleName(i int) string { return fmt.Sprintf("role-%d-%d", w.seed, i) }

func pick[T any](w *world, from []T) T { return from[w.IntN(len(from))] }

func (w *world) oneIn(n int) bool { return w.IntN(n) == 0 }

// some returns one to three entries, of which about one in five is odd.
func (w *world) some(usual []string, odd []any) []any {
	entries := make([]any, 1+w.IntN(3))
	for i := range entries {
		if entries[i] = pick(w, usual); w.oneIn(5) {
			entries[i] = pick(w, odd)
		}
	}
	return entries
}

func (w *world) add(kind, namespace, name string, fields table) (labels table) {
	labels = table{}
	fields["apiVersion"], fields["kind"] = rbacGroup+"/v1", kind
	fields["metadata"] = table{"name": name, "namespace": namespace, "labels": labels}
	w.objects = append(w.objects, fields)
	return labels
}

func (w *world) someRules(withURLs bool) []any {
	rules := make([]any, w.IntN(5))
	for i := range rules {
		rule := table{"verbs": w.some(worldVerbs, oddVerbs)}
		if withURLs && w.oneIn(4) {
			rule["verbs"], rule["nonResourceURLs"] = w.some([]string{"get", "post"}, oddVerbs), w.some(worldURLs, oddURLs)
		} else {
			first, second := pick(w, worldResources), pick(w, worldResources)
			rule["apiGroups"] = w.some([]string{first[0], second[0]}, oddGroups)
			rule["resources"] = w.some([]string{first[1], second[1]}, oddResources)
			rule["resourceNames"] = pick(w, []any{nil, nil, []any{}, w.some(worldNames, oddNames), w.some(worldNames, oddNames)})
		}
		rules[i], w.rules = rule, append(w.rules, rule)
	}
	return rules
}

// addClusterRole lets a role aggregate only lower tiers: in a cycle, the controller's result depends on its timing.
func (w *world) addClusterRole(tier int) {
	fields := table{"rules": w.someRules(true)}
	aggregates := tier > 1 && w.oneIn(2)
	if aggregates {
		fields["aggregationRule"] = table{"clusterRoleSelectors": []any{w.selector(tier), w.selector(tier)}[:1+w.IntN(2)]}
	}
	// The server drops a ClusterRole's namespace.
	labels := w.add("ClusterRole", pick(w, []string{"", "", "demo"}), w.roleName(tier), fields)
	labels[tierLabel] = fmt.Sprint(tier)
	if w.oneIn(2) {
		labels["team"] = pick(w, []string{"red", "blue"})
	}
	if tier < 5 && w.oneIn(3) {
		labels[rbacGroup+"/aggregate-to-"+pick(w, []string{"view", "edit", "admin"})] = pick(w, []string{"true", "true", "True"})
	}
}

func (w *world) selector(tier int) table {
	lower := table{"key": tierLabel, "operator": "In", "values": []any{fmt.Sprint(w.IntN(tier)), fmt.Sprint(tier - 1)}}
	choices := []table{
		{"matchLabels": table{tierLabel: fmt.Sprint(w.IntN(tier))}},
		{"matchLabels": table{tierLabel: "none"}},
		{"matchLabels": table{"team": "red"}, "matchExpressions": []any{lower}},
		{"matchExpressions": []any{lower, table{"key": "team", "operator": "NotIn", "values": []any{"red"}}}},
		{"matchExpressions": []any{lower, table{"key": "team", "operator": pick(w, []string{"Exists", "DoesNotExist"})}}},
	}
	if tier == 5 {
		choices = append(choices, table{}, table{"matchLabels": table{rbacGroup + "/aggregate-to-edit": "true"}})
	}
	return pick(w, choices)
}

func (w *world) addBinding(kind, namespace string, i int) {
	role := table{"kind": "ClusterRole", "name": w.roleName(w.IntN(6))}
	switch {
	case w.oneIn(4):
		role["name"] = pick(w, builtinRoles)
	case w.oneIn(25):
		role["name"] = absentRole
	case namespace == "kube-system" && w.oneIn(4):
		role = table{"kind": "Role", "name": "extension-apiserver-authentication-reader"}
	case namespace != "" && w.oneIn(2):
		role = table{"kind": "Role", "name": w.roleName(w.IntN(2))}
	}
	if w.oneIn(2) {
		role["apiGroup"] = rbacGroup
	}
	subjects := make([]any, w.IntN(4))
	for i := range subjects {
		subjects[i] = w.subject(namespace != "")
	}
	w.add(kind, namespace, fmt.Sprint("binding-", i), table{"roleRef": role, "subjects": subjects})
}

func (w *world) subject(mayOmitNamespace bool) table {
	namespace, account := pick(w, worldNamespaces), pick(w, worldAccounts)
	user := "system:serviceaccount:" + namespace + ":" + account
	switch w.IntN(8) {
	case 0:
		return table{"kind": "User", "name": pick(w, []string{user, user, account, "*", "system:authenticated"}), "namespace": "shop"}
	case 1, 2:
		groups := []string{"system:serviceaccounts", "system:serviceaccounts:" + namespace, "system:authenticated", "*", user, "system:unauthenticated"}
		return table{"kind": "Group", "name": pick(w, groups), "apiGroup": rbacGroup}
	case 3:
		if mayOmitNamespace {
			return pick(w, []table{{"kind": "ServiceAccount", "name": account}, {"kind": "ServiceAccount", "name": account, "namespace": ""}})
		}
		return table{"kind": "ServiceAccount", "name": account, "namespace": "*"}
	default:
		return table{"kind": "ServiceAccount", "name": account, "namespace": namespace}
	}
}

// question asks at random, and then mostly moves its parts towards one of the world's rules.
func (w *world) question() inspect.Question {
	resource := pick(w, worldResources)
	q := inspect.Question{
		Account: "ServiceAccount/" + pick(w, worldNamespaces) + "/" + pick(w, worldAccounts), Verb: pick(w, worldVerbs),
		Group: resource[0], Resource: resource[1], Namespace: pick(w, append([]string{""}, worldNamespaces...)),
	}
	if w.oneIn(20) {
		q.Account = "ServiceAccount/kube-system/" + pick(w, []string{"deployment-controller", "bootstrap-signer", "kube-dns"})
	}
	rule := pick(w, w.rules)
	if rule["nonResourceURLs"] != nil {
		return inspect.Question{Account: q.Account, Verb: pick(w, []string{"get", "get", "post"}), URL: pick(w, worldURLs)}
	}
	q.Verb = w.towards(rule["verbs"], q.Verb)
	if wanted := w.towards(rule["resources"], ""); wanted != "" {
		if i := slices.IndexFunc(worldResources, func(r [2]string) bool { return r[1] == wanted }); i >= 0 {
			q.Group, q.Resource = worldResources[i][0], wanted
		}
	}
	if w.oneIn(2) {
		q.Name = w.towards(rule["resourceNames"], pick(w, worldNames))
	}
	return q
}

func (w *world) towards(entries any, fallback string) string {
	if list, _ := entries.([]any); len(list) > 0 && !w.oneIn(4) {
		if entry, _ := pick(w, list).(string); entry != "" && !strings.Contains(entry, "*") {
			return entry
		}
	}
	return fallback
}
