# METADATA
# description: Helpers for the tests of the rules on Terraform and nodes.
package testing.cloud

import data.testing

# METADATA
# description: The input for Terraform that is checked by itself.
stack(facts) := {"documents": [], "context": {"terraform": object.union({"subject": true}, facts)}}

# METADATA
# description: A policy of the kind identity or resource.
policy(kind, statements) := {"address": "aws_iam_policy.main", "kind": kind, "complete": true, "statements": statements}

# METADATA
# description: A statement that allows, on every resource unless its fields say otherwise.
statement(fields) := object.union(
	{
		"sid": "", "effect": "Allow", "notActions": [], "resources": ["*"], "conditions": [],
		"file": "main.tf", "line": 2, "actionLines": [3],
	},
	fields,
)

# METADATA
# description: The input for the Deployment shop with some fields in its pod, on a cluster with a node of two cores in each group.
on_nodes(pod, groups) := object.union(
	testing.release([object.union(testing.deployment("shop", {}), {"spec": {"template": {"spec": pod}}})]),
	{"cluster": [{"contents": _node(group)} | some group in groups]},
)

_node(group) := {
	"apiVersion": "v1",
	"kind": "Node",
	"metadata": {"name": group, "labels": {"eks.amazonaws.com/nodegroup": group}},
	"status": {"allocatable": {"cpu": "2", "memory": "4Gi", "pods": "30"}},
}
