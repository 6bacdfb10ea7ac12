# METADATA
# title: A binding refers to a role that is not there
# description: |
#   Such a binding is stored and grants nothing. This fails when a setting renames or moves the role and the
#   binding does not follow; when the role is there as the other kind, in another namespace (built-in Roles too)
#   or unbound under a near name; and when --cluster lists the roles.
#   It warns when the absent role has the binding's own name. Any other absent role is left to the user.
# custom:
#   fix: Make the roleRef name the rendered role, and keep a RoleBinding in its Role's namespace.
#   hosts: [driver, conftest, gatekeeper-audit]
package lib.scopecheck.rules.dangling_role_ref

import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.util.text
import data.lib.scopecheck.wiring
import data.lib.scopecheck.wiring.references

group := "wiring"

findings contains {
	"level": entry.level,
	"object": binding.id,
	"summary": sprintf("%s grants nothing%s: it refers to %s, which is not rendered%s", [
		text.label(binding.id),
		concat("", [concat(" ", [" to", wiring.labels(sufferers)]) | count(sufferers) > 0]),
		text.label(binding.role),
		concat("", [sprintf(", while %s is there", [text.label(entry.near)]) | entry.near]),
	]),
	"notes": [note | some note in wiring.lost(sufferers[0].account, {object.get(entry, "near", binding.role)})],
	"fix": _fix(binding, object.get(entry, "near", "")),
	"cause": regex.replace(binding.role, `/[^/]*/`, " named "),
	"workloads": sort({workload.id | some workload in sufferers}),
	"at": finding.place(binding.id, ["roleRef"]),
} if {
	some entry in references.dangling
	binding := entry.binding
	sufferers := wiring.served_by(binding)
}

_fix(binding, near) := sprintf("render %s under the same condition as the binding", [text.label(binding.role)]) if {
	near == ""
} else := sprintf("refer to %s", [text.label(near)]) if {
	split(near, "/")[1] in {"", binding.namespace}
} else := sprintf("bind %s with a RoleBinding in its own namespace, or render %s", [text.label(near), text.label(binding.role)])
