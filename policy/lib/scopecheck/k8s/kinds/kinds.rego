# METADATA
# description: Which resources exist and which are cluster-scoped, from the built-in table, the input's CRDs and common ones.
package lib.scopecheck.k8s.kinds

import data.lib.scopecheck.k8s.builtin

# METADATA
# description: The resources that the input's CRDs define, by group and name, in the shape of the built-in table.
defined := object.union_n([{spec.group: {spec.names.plural: {
	"kind": spec.names.kind,
	"namespaced": object.get(spec, "scope", "Namespaced") != "Cluster",
}}} |
	some part in ["cluster", "documents"]
	some document in input[part]
	document.contents.kind == "CustomResourceDefinition"
	spec := document.contents.spec
])

# METADATA
# description: Whether a resource, or the parent of a subresource, is known to be cluster-scoped.
cluster_scoped(group, resource) if _scope(group, resource) == "cluster"

# METADATA
# description: Whether a kind is known to be cluster-scoped.
cluster_scoped_kind(group, kind) if cluster_scoped(group, resource_of(group, kind))

# METADATA
# description: The resource that serves a kind. Undefined for a kind that no table knows.
resource_of(group, kind) := min({resource |
	some table in [builtin.resources, defined]
	some resource, entry in table[group]
	entry.kind == kind
} | {resource | some resource, name in _common[group]; name == kind})

# METADATA
# description: The kind that a resource serves, by the built-in table or a CRD. Undefined for any other.
kind_of(group, resource) := _entry(group, resource).kind

# OPA remembers a function's result only when it has one.
_scope(group, resource) := "cluster" if _entry(group, split(resource, "/")[0]).namespaced == false

else := "other"

_entry(group, resource) := entry if {
	entry := builtin.resources[group][resource]
} else := entry if {
	entry := defined[group][resource]
} else := {"namespaced": false} if {
	_common[group][resource]
}

# Cluster-scoped kinds that charts often meet without shipping their definition.
_common := {
	"apiextensions.crossplane.io": {"compositeresourcedefinitions": "CompositeResourceDefinition", "compositions": "Composition"},
	"argoproj.io": {"clusteranalysistemplates": "ClusterAnalysisTemplate", "clusterworkflowtemplates": "ClusterWorkflowTemplate"},
	"authorization.openshift.io": {"clusterrolebindings": "ClusterRoleBinding", "clusterroles": "ClusterRole"},
	"cert-manager.io": {"clusterissuers": "ClusterIssuer"},
	"cilium.io": {
		"ciliumclusterwidenetworkpolicies": "CiliumClusterwideNetworkPolicy",
		"ciliumidentities": "CiliumIdentity",
		"ciliumnodes": "CiliumNode",
	},
	"config.openshift.io": {
		"apiservers": "APIServer",
		"clusteroperators": "ClusterOperator",
		"clusterversions": "ClusterVersion",
		"dnses": "DNS",
		"infrastructures": "Infrastructure",
		"ingresses": "Ingress",
		"networks": "Network",
		"oauths": "OAuth",
		"proxies": "Proxy",
	},
	"console.openshift.io": {"consolelinks": "ConsoleLink", "consoleplugins": "ConsolePlugin"},
	"eks.amazonaws.com": {"ingressclassparams": "IngressClassParams", "nodeclasses": "NodeClass"},
	"elbv2.k8s.aws": {"ingressclassparams": "IngressClassParams"},
	"extensions": {"podsecuritypolicies": "PodSecurityPolicy"},
	"external-secrets.io": {
		"clusterexternalsecrets": "ClusterExternalSecret",
		"clusterpushsecrets": "ClusterPushSecret",
		"clustersecretstores": "ClusterSecretStore",
	},
	"gateway.networking.k8s.io": {"gatewayclasses": "GatewayClass"},
	"karpenter.k8s.aws": {"ec2nodeclasses": "EC2NodeClass"},
	"karpenter.sh": {"nodeclaims": "NodeClaim", "nodepools": "NodePool", "provisioners": "Provisioner"},
	"keda.sh": {"clustertriggerauthentications": "ClusterTriggerAuthentication"},
	"kyverno.io": {"clusterpolicies": "ClusterPolicy"},
	"machineconfiguration.openshift.io": {"machineconfigpools": "MachineConfigPool", "machineconfigs": "MachineConfig"},
	"metrics.k8s.io": {"nodes": "NodeMetrics"},
	"oauth.openshift.io": {"oauthclients": "OAuthClient"},
	"policy": {"podsecuritypolicies": "PodSecurityPolicy"},
	"project.openshift.io": {"projectrequests": "ProjectRequest", "projects": "Project"},
	"quota.openshift.io": {"clusterresourcequotas": "ClusterResourceQuota"},
	"security.openshift.io": {"securitycontextconstraints": "SecurityContextConstraints"},
	"snapshot.storage.k8s.io": {"volumesnapshotclasses": "VolumeSnapshotClass", "volumesnapshotcontents": "VolumeSnapshotContent"},
	"templates.gatekeeper.sh": {"constrainttemplates": "ConstraintTemplate"},
	"user.openshift.io": {"groups": "Group", "identities": "Identity", "users": "User"},
	"wgpolicyk8s.io": {"clusterpolicyreports": "ClusterPolicyReport"},
}
