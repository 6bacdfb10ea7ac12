# METADATA
# description: In which minor versions of Kubernetes 1 a built-in API is served.
package lib.scopecheck.platform.lifecycle

import data.lib.scopecheck.k8s
import data.lib.scopecheck.util.text

# METADATA
# description: The cluster's minor version, from --kube-version, its Terraform, or else the newest of its nodes.
given := found if {
	found := _minor(text.first([text.at(input, ["context", "targetVersion"]), text.at(input, ["context", "terraform", "kubeVersion"])]))
} else := max({_minor(node.body.status.nodeInfo.kubeletVersion) | some node in k8s.of_kind("Node")})

# METADATA
# scope: document
# description: The minor version to judge by. With none given, it is the one that charts are rendered for.
minor := given if given

minor := 34 if not given

# METADATA
# description: The first minor version with an API (from), and those that deprecate and remove it. Undefined for an API of all times.
span(api_group, version, kind) := {"from": 0, "deprecated": row[0], "removed": row[1], "fix": row[2]} if {
	row := _for_kind(_retired[concat("/", [api_group, version])], kind)
} else := {"from": _for_kind(_arrived[concat("/", [api_group, version])], kind)}

# METADATA
# description: The versions of a group that are neither alpha nor beta.
stable_versions(api_group) := {"v1"} | {"v2" | api_group == "autoscaling"}

_minor(version) := to_number(regex.find_all_string_submatch_n(`^v?1\.([1-9]\d*)`, version, 1)[0][1])

_for_kind(rows, kind) := rows[kind]

_for_kind(rows, kind) := rows["*"] if not rows[kind]

_pod_security := [21, 25, "label the namespace for Pod Security admission instead"]

_retired := {
	"admissionregistration.k8s.io/v1beta1": {
		"MutatingWebhookConfiguration": [16, 22, "use admissionregistration.k8s.io/v1"],
		"ValidatingWebhookConfiguration": [16, 22, "use admissionregistration.k8s.io/v1"],
	},
	"apiextensions.k8s.io/v1beta1": {"*": [16, 22, "use apiextensions.k8s.io/v1"]},
	"apiregistration.k8s.io/v1beta1": {"*": [19, 22, "use apiregistration.k8s.io/v1"]},
	"apps/v1beta1": {"*": [8, 16, "use apps/v1"]},
	"apps/v1beta2": {"*": [9, 16, "use apps/v1"]},
	"autoscaling/v2beta1": {"*": [22, 25, "use autoscaling/v2"]},
	"autoscaling/v2beta2": {"*": [23, 26, "use autoscaling/v2"]},
	"batch/v1beta1": {"*": [21, 25, "use batch/v1"]},
	"certificates.k8s.io/v1beta1": {"CertificateSigningRequest": [19, 22, "use certificates.k8s.io/v1"]},
	"coordination.k8s.io/v1beta1": {"Lease": [19, 22, "use coordination.k8s.io/v1"]},
	"discovery.k8s.io/v1beta1": {"*": [21, 25, "use discovery.k8s.io/v1"]},
	"events.k8s.io/v1beta1": {"*": [22, 25, "use events.k8s.io/v1"]},
	"extensions/v1beta1": {
		"*": [8, 16, "use apps/v1"],
		"Ingress": [14, 22, "use networking.k8s.io/v1"],
		"NetworkPolicy": [9, 16, "use networking.k8s.io/v1"],
		"PodSecurityPolicy": [11, 16, _pod_security[2]],
	},
	"flowcontrol.apiserver.k8s.io/v1beta1": {"*": [23, 26, "use flowcontrol.apiserver.k8s.io/v1"]},
	"flowcontrol.apiserver.k8s.io/v1beta2": {"*": [26, 29, "use flowcontrol.apiserver.k8s.io/v1"]},
	"flowcontrol.apiserver.k8s.io/v1beta3": {"*": [29, 32, "use flowcontrol.apiserver.k8s.io/v1"]},
	"networking.k8s.io/v1beta1": {
		"Ingress": [19, 22, "use networking.k8s.io/v1"],
		"IngressClass": [19, 22, "use networking.k8s.io/v1"],
	},
	"node.k8s.io/v1beta1": {"*": [22, 25, "use node.k8s.io/v1"]},
	"policy/v1beta1": {"PodDisruptionBudget": [21, 25, "use policy/v1"], "PodSecurityPolicy": _pod_security},
	"rbac.authorization.k8s.io/v1beta1": {"*": [17, 22, "use rbac.authorization.k8s.io/v1"]},
	"scheduling.k8s.io/v1beta1": {"PriorityClass": [14, 22, "use scheduling.k8s.io/v1"]},
	"storage.k8s.io/v1beta1": {
		"CSIDriver": [19, 22, "use storage.k8s.io/v1"],
		"CSINode": [17, 22, "use storage.k8s.io/v1"],
		"CSIStorageCapacity": [24, 27, "use storage.k8s.io/v1"],
		"StorageClass": [19, 22, "use storage.k8s.io/v1"],
		"VolumeAttachment": [19, 22, "use storage.k8s.io/v1"],
	},
}

_arrived := {
	"admissionregistration.k8s.io/v1": {
		"MutatingAdmissionPolicy": 36,
		"MutatingAdmissionPolicyBinding": 36,
		"ValidatingAdmissionPolicy": 30,
		"ValidatingAdmissionPolicyBinding": 30,
	},
	"apiextensions.k8s.io/v1": {"CustomResourceDefinition": 16},
	"autoscaling/v2": {"HorizontalPodAutoscaler": 23},
	"batch/v1": {"CronJob": 21},
	"discovery.k8s.io/v1": {"EndpointSlice": 21},
	"flowcontrol.apiserver.k8s.io/v1": {"FlowSchema": 29, "PriorityLevelConfiguration": 29},
	"networking.k8s.io/v1": {"IPAddress": 33, "Ingress": 19, "IngressClass": 19, "ServiceCIDR": 33},
	"node.k8s.io/v1": {"RuntimeClass": 20},
	"policy/v1": {"PodDisruptionBudget": 21},
	"resource.k8s.io/v1": {"DeviceClass": 34, "ResourceClaim": 34, "ResourceClaimTemplate": 34, "ResourceSlice": 34},
	"storage.k8s.io/v1": {"CSIStorageCapacity": 24, "VolumeAttributesClass": 34},
}
