# METADATA
# description: |
#   The node monitor's shape: a DaemonSet that is told its node's name, and whose author let it list pods.
#   A node's pods lie in every namespace, so it lists them cluster-wide.
package lib.scopecheck.needs.monitor

import data.lib.scopecheck.rbac
import data.lib.scopecheck.rbac.requests
import data.lib.scopecheck.told

# METADATA
# description: Whether a workload has the shape.
shaped(workload) if {
	workload.kind == "DaemonSet"
	count(rbac.allowing(workload.account, requests.resource({"list"}, "", "pods", "", told.unknown))) > 0
	some container in workload.containers
	some variable in container.env
	variable.valueFrom.fieldRef.fieldPath == "spec.nodeName"
}

# METADATA
# description: What the shape needs.
row := {
	"verbs": ["list"],
	"on": ["pods"],
	"in": [],
	"why": "it is a node monitor: it runs on every node and is told its node's name",
}
