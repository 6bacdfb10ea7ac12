# METADATA
# description: Where a kind's API comes from, be it Kubernetes itself, a CRD, an add-on or a chart that was not read.
package lib.scopecheck.platform.apis

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.builtin
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.util.collections

# METADATA
# description: The objects under test whose group Kubernetes does not serve by itself.
custom := [found | some found in k8s.objects; not is_builtin(found.group)]

# METADATA
# description: Whether Kubernetes has, or had, an API group.
is_builtin(group) if builtin.resources[group]

# METADATA
# description: The CRDs that define a kind, the cluster's first.
definitions(group, kind) := [_crds[position] | some position in _by_kind[[group, kind]]]

# METADATA
# description: The Applications with a chart that could not be read and that is likely to define a group.
likely_providers(group) := {name |
	some name, application in argo.applications
	some chart in application.absent
	_defines(chart, group)
}

# METADATA
# scope: document
# description: Whether an add-on in the cluster's Terraform, or an APIService, serves a group.
served_otherwise(group) if {
	some addon in collections.list(input, ["context", "terraform", "addons"])
	_defines(addon, group)
}

served_otherwise(group) if {
	some service in k8s.of_kind("APIService")
	service.body.spec.group == group
	service.body.spec.service.name
}

_crds := k8s.of_kind("CustomResourceDefinition")

_by_kind := collections.group([[[crd.body.spec.group, crd.body.spec.names.kind], position] | some position, crd in _crds])

_defines(chart, group) if {
	some word in object.get(_chart_words, group, array.slice(array.reverse(split(group, ".")), 1, 2))
	not word in {"k8s", "x-k8s", "amazonaws"}
	contains(chart, word)
}

# A group's domain is usually in the name of its chart, as with cert-manager.io. These are the exceptions.
_chart_words := {
	"argoproj.io": ["argo-events", "argo-rollouts", "argo-workflows"],
	"autoscaling.k8s.io": ["vertical-pod-autoscaler", "vpa"],
	"crd.k8s.amazonaws.com": ["vpc-cni"],
	"elbv2.k8s.aws": ["aws-load-balancer-controller"],
	"gateway.networking.k8s.io": ["gateway"],
	"karpenter.k8s.aws": ["karpenter"],
	"monitoring.coreos.com": ["kube-prometheus", "prometheus-operator"],
	"postgresql.cnpg.io": ["cloudnative-pg"],
	"secrets-store.csi.x-k8s.io": ["secrets-store-csi-driver"],
	"snapshot.storage.k8s.io": ["snapshot-controller"],
	"vpcresources.k8s.aws": ["vpc-cni"],
}
