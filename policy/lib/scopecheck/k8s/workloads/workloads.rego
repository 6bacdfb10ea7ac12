# METADATA
# description: |
#   The objects that make pods. A workload has id, kind, name, namespace, object, template (the pod template),
#   path (to the template), pod (its spec), containers (init containers too), facts, and account (an id).
#   Of one that is operated, an operator makes the pods, and little more than their account is known.
package lib.scopecheck.k8s.workloads

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.operated
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.settings
import data.lib.scopecheck.util.text

# METADATA
# description: Every workload, but for one that another in the input controls, such as a Deployment's ReplicaSet.
list := [workload | some maker in k8s.objects; some workload in _made_by(maker)]

# METADATA
# description: The workloads that run as an account.
running_as(account) := [list[position] | some position in _by_account[account]]

# METADATA
# description: The workloads in a namespace.
in_namespace(namespace) := [list[position] | some position in _by_namespace[namespace]]

# METADATA
# description: The ids of the accounts that workloads run as.
accounts := object.keys(_by_account)

_by_account := collections.group([[workload.account, position] | some position, workload in list])

_by_namespace := collections.group([[workload.namespace, position] | some position, workload in list])

_made_by(maker) := [_workload(maker, pods) | pods := _pods(maker); not _controlled(maker)]

_pods(maker) := {"path": path, "template": object.get(maker.body, path, {}), "facts": facts, "operated": false} if {
	path := _template_path(maker)
	facts := object.get(maker.document, "facts", {})
} else := object.union(operated.pods(maker), {"operated": true})

_template_path(maker) := split(custom.template, ".") if {
	custom := _custom_kinds[maker.kind]
	object.get(custom, "apiGroup", maker.group) == maker.group
	is_object(object.get(maker.body, split(custom.template, "."), null))
} else := [] if {
	[maker.group, maker.kind] == ["", "Pod"]
} else := ["spec", "template"] if {
	is_array(maker.body.spec.template.spec.containers)
} else := ["spec", "jobTemplate", "spec", "template"] if {
	is_array(maker.body.spec.jobTemplate.spec.template.spec.containers)
} else := ["spec", "jobTargetRef", "template"] if {
	is_array(maker.body.spec.jobTargetRef.template.spec.containers)
}

_custom_kinds := object.union_n([{custom.kind: custom} | some custom in settings.list("workloadKinds")])

_controlled(maker) if {
	some owner in maker.body.metadata.ownerReferences
	owner.controller == true
	controller := k8s.by_id[k8s.id(owner.kind, maker.namespace, owner.name)]
	not controller.external
	_template_path(controller)
}

_workload(maker, pods) := {
	"id": maker.id,
	"kind": maker.kind,
	"name": maker.name,
	"namespace": maker.namespace,
	"object": maker,
	"template": pods.template,
	"path": pods.path,
	"operated": pods.operated,
	"pod": pod,
	"containers": [container |
		some key in ["initContainers", "containers"]
		some container in pod[key]
		is_object(container)
	],
	"facts": pods.facts,
	"account": k8s.id("ServiceAccount", maker.namespace, account),
} if {
	pod := collections.table(pods.template, "spec")
	account := text.first([text.at(pod, "serviceAccountName"), text.at(pod, "serviceAccount"), "default"])
}
