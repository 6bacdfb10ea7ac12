# METADATA
# description: Helpers for the policy's tests.
package testing

import data.lib.scopecheck.needs as library_needs
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.report
import data.lib.scopecheck.told

# METADATA
# description: The library's input for some objects, in the namespace demo.
release(objects) := {
	"documents": [{"path": "test.yaml", "contents": contents} | some contents in objects],
	"settings": {"namespace": "demo"},
}

# METADATA
# description: The findings of a rule for an input, each as its level and summary.
findings(rule, given) := {concat(": ", [found.level, found.summary]) |
	reported := report.findings with input as given
	some found in reported
	found.rule == rule
}

# METADATA
# description: A line for each need of a container; docs/adding-a-program.md gives the format.
needs(container) := {_line(need) | some need in profile.needs} | unchecked if {
	profile := library_needs.profiles[0] with input as _running(container)
	unchecked := {concat(": ", ["unchecked", sentence]) | some sentence in profile.unchecked}
}

# METADATA
# description: The needs that a container gains ("+ …") and loses ("- …") when some of its keys are replaced.
changes(container, replaced) := {concat(" ", ["+", line]) | some line in (after - before)} | lost if {
	before := needs(container)
	after := needs(object.union(container, replaced))
	lost := {concat(" ", ["-", line]) | some line in (before - after)}
}

# METADATA
# description: The needs of a container that reach beyond a namespace.
beyond(container, namespace) := {line | some line in needs(container); not endswith(line, concat(" ", [" in", namespace]))}

# METADATA
# description: Whether a container's needs are "known", "partial" or "unknown".
coverage(container) := level if level := library_needs.profiles[0].coverage with input as _running(container)

# METADATA
# description: A container's env, from the variables by name.
env(variables) := [{"name": name, "value": value} | some name, value in variables]

# METADATA
# description: A Deployment with one container, which runs as the account with its name.
deployment(name, container) := {
	"apiVersion": "apps/v1",
	"kind": "Deployment",
	"metadata": {"name": name},
	"spec": {"template": {"spec": {
		"serviceAccountName": name,
		"containers": [object.union({"name": "main", "image": "example/app:1.0"}, container)],
	}}},
}

# METADATA
# description: A ServiceAccount.
account(name) := {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name}}

# METADATA
# description: A Role or ClusterRole.
role(kind, name, rules) := {
	"apiVersion": "rbac.authorization.k8s.io/v1",
	"kind": kind,
	"metadata": {"name": name},
	"rules": rules,
}

# METADATA
# description: A rule for one group.
rule(group, resources, verbs) := {"apiGroups": [group], "resources": resources, "verbs": verbs}

# METADATA
# description: A binding with its role's name, for an account in the namespace demo.
binding(kind, role_kind, name, account_name) := {
	"apiVersion": "rbac.authorization.k8s.io/v1",
	"kind": kind,
	"metadata": {"name": name},
	"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": role_kind, "name": name},
	"subjects": [{"kind": "ServiceAccount", "name": account_name, "namespace": "demo"}],
}

# METADATA
# description: An object with more metadata, such as a namespace, labels or annotations.
described(contents, metadata) := object.union(contents, {"metadata": metadata})

_running(container) := {
	"documents": array.flatten([
		[{
			"contents": deployment("app", object.remove(container, {"name", "files", "config_maps", "objects"})),
			"facts": {"files": {"main": object.get(container, "files", [])}},
		}],
		[{"contents": {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": entries}} |
			some name, entries in container.config_maps
		],
		[{"contents": contents} | some contents in container.objects],
	]),
	"settings": {"namespace": "demo"},
}

_where(namespace) := "in any namespace" if namespace == told.unknown

else := replace(requests.where(namespace), "in namespace", "in")

_line(need) := concat(" ", [part |
	some part in [
		told.pick(need.optional, "optional", ""),
		concat(",", need.verbs),
		told.pick(need.url == "", requests.spelling(need.group, need.resource), need.url),
		told.pick(need.name == "", "", concat(" ", ["named", replace(need.name, told.unknown, "*")])),
		_where(requests.namespace(need)),
	]
	part != ""
])
