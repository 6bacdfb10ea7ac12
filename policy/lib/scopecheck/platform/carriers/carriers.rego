# METADATA
# description: Custom resources through which a controller deploys something that is not followed.
package lib.scopecheck.platform.carriers

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.builtin
import data.lib.scopecheck.k8s.olm
import data.lib.scopecheck.k8s.operated
import data.lib.scopecheck.util.text

# METADATA
# description: The id of each, with a clause that says what is left out.
unfollowed := {[resource.id, clause] | some resource in k8s.objects; some clause in _clauses(resource)}

_clauses(resource) := [_clause(resource) | _is_custom(resource)]

_is_custom(resource) if not builtin.resources[resource.group]

# OpenShift once served it without a group.
_is_custom(resource) if resource.kind == "Template"

_clause(resource) := sprintf("it deploys %s, which is not followed; check the manifests that come of it", [what]) if {
	what := _deployers[resource.group][resource.kind]
} else := "a newer version, or another operator, has a Deployment of the same name; check this one alone" if {
	resource.kind == "ClusterServiceVersion"
	resource.index in olm.displaced
} else := sprintf("the %s inside it are not judged; check the manifests that come of it%s", [text.series(kinds), command]) if {
	not resource.kind in {"Application", "ApplicationSet", "HelmRelease", "Kustomization", "ClusterServiceVersion"}
	kinds := {concat("", [inner.kind, "s"]) | some inner in _inner_objects(resource)}
	count(kinds) > 0
	command := object.get({"Template": ", as `oc process --local -f FILE` prints them"}, resource.kind, "")
}

_inner_objects(resource) := [inner |
	operated.occurrences(resource, "apiVersion") > 1
	walk(object.remove(resource.body, {"metadata", "status"}), [_, inner])
	inner.kind in _judged
	inner.apiVersion
	inner.metadata
]

_judged := {
	"ClusterRole", "ClusterRoleBinding", "CronJob", "DaemonSet", "Deployment", "DeploymentConfig",
	"Job", "Pod", "Role", "RoleBinding", "ServiceAccount", "StatefulSet",
}

_deployers := {
	"addons.cluster.x-k8s.io": {"ClusterResourceSet": "manifests", "HelmChartProxy": "a chart"},
	"apps.open-cluster-management.io": {"Subscription": "a channel"},
	"config.projectsveltos.io": {"ClusterProfile": "charts and manifests", "Profile": "charts and manifests"},
	"configsync.gke.io": {"RepoSync": "a repository", "RootSync": "a repository"},
	"core.oam.dev": {"Application": "components"},
	"fleet.cattle.io": {"Bundle": "a bundle", "GitRepo": "a repository", "HelmOp": "a chart"},
	"fluxcd.controlplane.io": {"FluxInstance": "Flux itself", "ResourceSet": "templated objects"},
	"helm.cattle.io": {"HelmChart": "a chart"},
	"helm.crossplane.io": {"Release": "a chart"},
	"helm.fluxcd.io": {"HelmRelease": "a chart"},
	"helm.k0sproject.io": {"Chart": "a chart"},
	"helm.m.crossplane.io": {"Release": "a chart"},
	"infra.contrib.fluxcd.io": {"Terraform": "a Terraform module"},
	"install.istio.io": {"IstioOperator": "Istio"},
	"kappctrl.k14s.io": {"App": "manifests"},
	"olm.operatorframework.io": {"ClusterExtension": "an operator's bundle"},
	"operators.coreos.com": {"Subscription": "an operator's bundle"},
	"packaging.carvel.dev": {"PackageInstall": "a package"},
	"pulumi.com": {"Stack": "a Pulumi program"},
}
