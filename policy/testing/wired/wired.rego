# METADATA
# description: Helpers for the tests of the wiring rules.
package testing.wired

import data.testing

# METADATA
# description: The input for a render with a setting, beside the render without it.
changed(before, after) := object.union(testing.release(after), {"previous": testing.release(before)})

# METADATA
# description: A rule's findings, each as its level and summary.
summaries(findings) := {concat(": ", [found.level, found.summary]) | some found in findings}

# METADATA
# description: A Deployment that runs as an account, or names none for "".
running(name, account) := object.union(testing.deployment(name, {}), {"spec": {"template": {"spec": {"serviceAccountName": account}}}})

# METADATA
# description: A Job that runs as an account.
job(name, account) := object.union(running(name, account), {"apiVersion": "batch/v1", "kind": "Job"})

# METADATA
# description: A Role that may get pods.
role(name) := testing.role("Role", name, [testing.rule("", ["pods"], ["get"])])

# METADATA
# description: A RoleBinding of a Role to an account in the namespace demo.
binding(name, role_name, account) := object.union(testing.binding("RoleBinding", "Role", name, account), {"roleRef": {"name": role_name}})

# METADATA
# description: An object in another namespace.
moved(contents, namespace) := testing.described(contents, {"namespace": namespace})

# METADATA
# description: An object with annotations.
annotated(contents, annotations) := testing.described(contents, {"annotations": annotations})

# METADATA
# description: A workload that declares a need to get a core resource.
needing(workload, resource) := annotated(workload, {"scopecheck/needs": json.marshal([testing.rule("", [resource], ["get"])])})

# METADATA
# description: The definition of a namespaced kind in the group example.com.
definition(plural) := {
	"apiVersion": "apiextensions.k8s.io/v1",
	"kind": "CustomResourceDefinition",
	"metadata": {"name": concat(".", [plural, "example.com"])},
	"spec": {"group": "example.com", "names": {"plural": plural, "kind": plural}},
}
