# METADATA
# title: The API server refuses a role, binding or account
# description: |
#   It fails for what validation refuses, such as a rule without verbs or a ClusterRoleBinding to a Role.
#   It warns for an unknown field: kubectl refuses the object, while Helm stores it without that field, so
#   a misspelt resourceNames grants every name.
# custom:
#   fix: Correct the field that the finding names.
#   hosts: [driver, conftest]
package lib.scopecheck.rules.invalid_rbac

import data.lib.scopecheck.k8s
import data.lib.scopecheck.needs.format
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

group := "wiring"

findings contains {
	"level": level,
	"object": held.id,
	"summary": sprintf("%s %s: %s", [
		text.label(held.id), consequence,
		concat("; ", [concat(" ", [_field(path), problem]) | some [path, problem] in problems]),
	]),
	"fix": sprintf("correct %s", [text.series({_field(path) | some [path, _] in problems})]),
	"key": level,
	"at": {"document": held.index, "path": collections.first(problems)[0]},
} if {
	some held in k8s.objects
	[held.group, held.kind] in _kinds
	not _is_plain(held)
	some level, problems in {"failure": _refused(held), "warning": _unknown_fields(held)}
	count(problems) > 0
	consequence := _consequences[level]
}

_rbac := "rbac.authorization.k8s.io"

_kinds := {[_rbac, "Role"], [_rbac, "ClusterRole"], [_rbac, "RoleBinding"], [_rbac, "ClusterRoleBinding"], ["", "ServiceAccount"]}

# Nearly every object has one of these sound forms, and one match costs far less than the checks below.
_is_plain(held) if {
	regex.match(`^[a-z0-9]([-a-z0-9]{0,200}[a-z0-9])?$`, held.name)
	regex.match(_plain_forms[held.kind], json.marshal(object.remove(held.body, {"apiVersion", "kind", "metadata"})))
}

_plain_forms := {
	"ServiceAccount": ``,
	"Role": _plain_role,
	"ClusterRole": _plain_role,
	"RoleBinding": sprintf(_plain_binding, ["(Cluster)?Role"]),
	"ClusterRoleBinding": sprintf(_plain_binding, ["ClusterRole"]),
}

_plain_role := replace(
	`^{"rules":\[({"apiGroups":LIST,("resourceNames":LIST,)?"resources":LIST,"verbs":LIST},?)*\]}$`,
	"LIST", `\[("[^"\\]*",?)+\]`,
)

_plain_binding := concat("", [
	`^{"roleRef":{("apiGroup":"rbac\.authorization\.k8s\.io",)?"kind":"%s","name":"\w[\w:.-]*"},`,
	`"subjects":\[({"kind":"ServiceAccount","name":"[a-z0-9]([-a-z0-9]{0,200}[a-z0-9])?","namespace":"[\w-]+"},?)*\]}$`,
])

_consequences := {"failure": "is refused by the API server", "warning": "is refused by kubectl, and loses a field under Helm"}

_field(path) := sprintf("%s[%d]", path) if count(path) == 2

else := path[0]

_refused(held) := union({
	{[["metadata.name"], problem] | problem := _name_problem(held)},
	{[[key], "is not a list"] | some key in ["rules", "subjects"]; not type_name(held.body[key]) in {"array", "null"}},
	{[["rules", i], problem] |
		endswith(held.kind, "Role")
		some i, rule in collections.list(held.body, "rules")
		some problem in _rule_problems(rule, held.kind)
	},
	{[["aggregationRule"], "has no selector"] |
		held.kind == "ClusterRole"
		is_object(held.body.aggregationRule)
		collections.list(held.body.aggregationRule, "clusterRoleSelectors") == []
	},
	{[["roleRef"], _reference_problem(collections.table(held.body, "roleRef"), held.kind)] | endswith(held.kind, "Binding")},
	{[["subjects", i], _subject_problem(subject, held.kind)] |
		endswith(held.kind, "Binding")
		some i, subject in collections.list(held.body, "subjects")
	},
})

_name_problem(held) := "is empty" if {
	held.name == ""
} else := "is not a DNS subdomain" if {
	held.kind == "ServiceAccount"
	not _is_subdomain(held.body.metadata.name)
	is_string(held.body.metadata.name)
} else := "may not be . or .., or hold / or %" if {
	not _is_path_segment(held.name)
}

# OPA remembers an empty result, but not an undefined one.
_rule_problems(rule, kind) := [problem | problem := _rule_problem(rule, kind)]

_rule_problem(rule, kind) := "is not a mapping" if {
	not is_object(rule)
} else := sprintf("must have a list of strings as %s", [key]) if {
	key := collections.first([key | some key in _rule_fields; not _is_texts(object.get(rule, key, null))])
} else := "has no verbs" if {
	not _has(rule, "verbs")
} else := problem if {
	_has(rule, "nonResourceURLs")
	problem := _url_problem(rule, kind)
} else := sprintf("has no %s", [key]) if {
	not _has(rule, "nonResourceURLs")
	key := collections.first([key | some key in ["apiGroups", "resources"]; not _has(rule, key)])
}

_url_problem(rule, kind) := "has nonResourceURLs, which only a ClusterRole may have" if {
	kind == "Role"
} else := "has nonResourceURLs beside apiGroups, resources or resourceNames" if {
	some key in ["apiGroups", "resources", "resourceNames"]
	_has(rule, key)
}

_reference_problem(reference, kind) := sprintf("has the kind %q, where a %s takes %s", [text.at(reference, "kind"), kind, allowed]) if {
	kinds := {"RoleBinding": ["Role", "ClusterRole"], "ClusterRoleBinding": ["ClusterRole"]}[kind]
	not text.at(reference, "kind") in kinds
	allowed := concat(" or ", kinds)
} else := sprintf("has the apiGroup %q, not %s", [text.at(reference, "apiGroup"), _rbac]) if {
	not text.at(reference, "apiGroup") in {"", _rbac}
} else := "has no name" if {
	text.at(reference, "name") == ""
} else := "has a name that no role can have" if {
	not _is_path_segment(text.at(reference, "name"))
}

_subject_problem(subject, kind) := sprintf("has the kind %q, not ServiceAccount, User or Group", [text.at(subject, "kind")]) if {
	not text.at(subject, "kind") in {"ServiceAccount", "User", "Group"}
} else := "has no name" if {
	text.at(subject, "name") == ""
} else := sprintf("has the apiGroup %q, where a %s takes %q", [text.at(subject, "apiGroup"), subject.kind, expected]) if {
	expected := object.get({"ServiceAccount": ""}, subject.kind, _rbac)
	not text.at(subject, "apiGroup") in {"", expected}
} else := sprintf("names the ServiceAccount %q, which is not a DNS subdomain", [text.at(subject, "name")]) if {
	subject.kind == "ServiceAccount"
	not _is_subdomain(text.at(subject, "name"))
} else := "names a ServiceAccount without its namespace" if {
	[kind, subject.kind, text.at(subject, "namespace")] == ["ClusterRoleBinding", "ServiceAccount", ""]
}

_rule_fields := {"apiGroups", "resources", "resourceNames", "nonResourceURLs", "verbs"}

_unknown_fields(held) := union({
	{[["rules", i], problem] |
		some i, rule in collections.list(held.body, "rules")
		some problem in format.unknown_keys(rule, _rule_fields)
	},
	{[["subjects", i], problem] |
		some i, subject in collections.list(held.body, "subjects")
		some problem in format.unknown_keys(subject, {"apiGroup", "kind", "name", "namespace"})
	},
	{[["roleRef"], problem] | some problem in format.unknown_keys(held.body.roleRef, {"apiGroup", "kind", "name"})},
})

_has(rule, key) if count(collections.list(rule, key)) > 0

_is_texts(null)

_is_texts(value) if {
	is_array(value)
	count({type_name(item) | some item in value} - {"string", "null"}) == 0
}

_is_subdomain(name) if {
	regex.match(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`, name)
	count(name) <= 253
}

_is_path_segment(name) if not regex.match(`^\.\.?$|[/%]`, name)
