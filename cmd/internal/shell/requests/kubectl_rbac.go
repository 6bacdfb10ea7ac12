package requests

import (
	"cmp"
	"encoding/json"
	"strings"

	"scopecheck/cmd/internal/model/kinds"
	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/shell/script"
)

// impersonate records what --as and its companions ask. The command's own requests are then another user's.
func (c command) impersonate() {
	if !script.Known(c.value("as")) && !strings.HasPrefix(c.value("as"), accountPrefix) {
		c.cannotTell("whom it acts as is only known at run time")
		return
	}
	user := target{kind: kinds.Kind{Resource: "users"}}.named(c.value("as"))
	if account, found := strings.CutPrefix(c.value("as"), accountPrefix); found {
		namespace, name, _ := strings.Cut(account, ":")
		user = target{namespace: namespace}.builtIn("serviceaccounts").named(cmp.Or(name, script.Unknown))
	}
	c.asks(user.need("impersonate"))
	for _, group := range c.flags["as-group"] {
		c.asks(target{kind: kinds.Kind{Resource: "groups"}}.named(group).need("impersonate"))
	}
	if c.on("as-uid") {
		c.asks(target{kind: kinds.Kind{Group: authenticationGroup, Resource: "uids"}}.named(c.value("as-uid")).need("impersonate"))
	}
	for _, extra := range c.flags["as-user-extra"] {
		key, value, _ := strings.Cut(extra, "=")
		c.asks(target{kind: kinds.Kind{Group: authenticationGroup, Resource: "userextras"}}.part(key).named(value).need("impersonate"))
	}
}

const (
	accountPrefix       = "system:serviceaccount:"
	authenticationGroup = "authentication.k8s.io"
)

// certificate approves or denies a request, which the server also asks of its signer.
func (c command) certificate() {
	words := append([]string{"certificatesigningrequests"}, c.after(2)...)
	if strings.Contains(c.word(2), "/") {
		words = words[1:]
	}
	for _, t := range c.targets(words) {
		signer := target{kind: kinds.Kind{Group: t.kind.Group, Resource: "signers"}}.each()
		c.asks(t.need("get"), t.part("approval").need("update"), signer.need("approve").because("decides for the request's signer"))
	}
}

// reconcile creates or updates roles and bindings.
func (c command) reconcile() {
	for _, t := range c.targets(nil) {
		if t.kind.Group == rbacGroup {
			c.asks(t.need("get"))
			c.upserts(t, t.collection().need("create"), t.need("update").because("updates an object that is present"))
		}
	}
}

// grants records what the server asks of whoever writes a role or a binding: that it holds all that it grants,
// unless it may escalate or bind. The request is the one that writes it, which for a POST carries no name.
func (c command) grants(t, request target) {
	if t.kind.Group != rbacGroup || c.isLocalRun() {
		return
	}
	object, found := manifest.Object{Body: t.body}, t.body["rules"] != nil || t.body["aggregationRule"] != nil || t.body["roleRef"] != nil
	if !found {
		object, found = c.manifestOf(t)
	}
	if !found {
		c.cannotTell("it must hold what that " + t.kind.Kind + " grants, which is not in the input")
		return
	}
	c.written[c.keyOf(t, t.each().names[0])] = object
	if !strings.HasSuffix(t.kind.Kind, "Binding") {
		c.holds(object, t, request.need("escalate").because("writes an aggregated role"))
		return
	}
	role := t.builtIn(manifest.Text(object.Body, "roleRef", "kind")).named(manifest.Text(object.Body, "roleRef", "name"))
	bound, found := c.manifestOf(role)
	role.kind.Namespaced = t.kind.Namespaced // The check is made where the binding lives.
	if !found || manifest.Field(bound.Body, "aggregationRule") != nil {
		c.writes(role.need("bind").harmless())
		c.cannotTell("it must hold or be allowed to bind " + quote(role.names[0]) + ", whose rules are not in the input")
		return
	}
	c.holds(bound, t, role.need("bind"))
}

// holds records the rules of a role as needs, in the place of what is written.
func (c command) holds(role manifest.Object, written target, exemption Need) {
	if manifest.Field(role.Body, "aggregationRule") != nil {
		c.writes(exemption)
		return
	}
	if text, _ := json.Marshal(role.Body["rules"]); !script.Known(string(text)) {
		c.cannotTell("it must hold what a role grants whose rules are only known at run time")
		return
	}
	namespace := ""
	if written.kind.Namespaced {
		namespace = cmp.Or(written.namespace, c.Namespace, anyNamespace)
	}
	for _, held := range (plan{input: c.Input, op: upgrading}).holds(role, namespace, exemption) {
		c.writes(held.because("may only grant what it holds"))
	}
}

// generated gives what "create role" and its like make of their flags, or nil for another kind.
func (c command) generated(t target) map[string]any {
	body := map[string]any{"kind": t.kind.Kind, "metadata": map[string]any{"name": t.names[0]}}
	switch {
	case t.kind.Group != rbacGroup:
		return nil
	case c.on("role"):
		body["roleRef"] = map[string]any{"kind": "Role", "name": c.value("role")}
	case c.on("clusterrole"):
		body["roleRef"] = map[string]any{"kind": "ClusterRole", "name": c.value("clusterrole")}
	case c.on("aggregation-rule"):
		body["aggregationRule"] = script.Unknown
	default:
		body["rules"] = c.generatedRules()
	}
	return body
}

func (c command) generatedRules() []any {
	var rules []any
	for _, resource := range c.listed("resource") {
		spelling, subresource, _ := strings.Cut(resource.(string), "/")
		kind, found := c.Input.lookup(spelling)
		if !found {
			kind.Resource = script.Unknown
		}
		rules = append(rules, map[string]any{
			"apiGroups": []any{kind.Group}, "resources": []any{strings.TrimSuffix(kind.Resource+"/"+subresource, "/")},
			"verbs": c.listed("verb"), "resourceNames": c.listed("resource-name"),
		})
	}
	if c.on("non-resource-url") {
		rules = append(rules, map[string]any{"nonResourceURLs": c.listed("non-resource-url"), "verbs": c.listed("verb")})
	}
	return rules
}

// listed gives the items of a flag that may be repeated, or hold commas.
func (a arguments) listed(name string) []any {
	var items []any
	for _, list := range a.flags[name] {
		for item := range strings.SplitSeq(list, ",") {
			items = append(items, item)
		}
	}
	return items
}
