package main_test

import data.main

pod := {
	"apiVersion": "v1",
	"kind": "Pod",
	"metadata": {"name": "web", "annotations": {"scopecheck/needs": `[{apiGroups: [""], resources: [pods], verbs: [get]}]`}},
	"spec": {"containers": [{"name": "web", "image": "web"}]},
}

binding := {
	"apiVersion": "rbac.authorization.k8s.io/v1",
	"kind": "RoleBinding",
	"metadata": {"name": "web"},
	"roleRef": {"kind": "ClusterRole", "name": "from-elsewhere"},
	"subjects": [{"kind": "ServiceAccount", "name": "default"}],
}

combined(bodies) := [{"path": "app.yaml", "contents": body} | some body in bodies]

brief(results) := {[result.level, object.get(result, "object", result.msg)] | some result in results}

test_needs_combine if {
	brief(main.deny) == {["invalid", "scopecheck needs to see all objects at once: pass --combine to conftest"]} with input as pod
}

test_needs_an_object if {
	brief(main.deny) == {["invalid", "scopecheck found no Kubernetes object in the input"]} with input as combined([null, {"replicas": 3}])
}

test_takes_the_namespace_from_the_settings if {
	brief(main.warn) == {["warning", "Pod/shop/web"]} with input as combined([pod]) with data.version as 1 with data.namespace as "shop"
}

test_warns_of_what_was_not_checked if {
	brief(main.warn) == {["skipped", "Pod/default/web"]} with input as combined([{"kind": "List", "items": [pod, binding]}])
}

test_takes_a_list_in_the_data_as_the_cluster if {
	other := {"apiVersion": binding.apiVersion, "kind": "ClusterRole", "metadata": {"name": "from-elsewhere"}}
	brief(main.deny) == {["failure", "Pod/default/web"]} with input as combined([pod, binding]) with data.kind as "List" with data.items as [other]
}
