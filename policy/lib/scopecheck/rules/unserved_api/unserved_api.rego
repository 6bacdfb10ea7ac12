# METADATA
# title: The cluster does not serve an object's API
# description: |
#   It fails for a group, version or kind that neither the given Kubernetes version, the CRDs nor the cluster
#   serves, and warns of a version that is deprecated or that its CRD has moved on from. With no Kubernetes version
#   given, a removed API only warns, and only in an Argo CD Application.
# custom:
#   fix: Use the apiVersion that the cluster serves, or install the CRD.
#   hosts: [driver, conftest]
#   only_with: [cluster, context.applications, context.targetVersion, context.terraform, custom-resource]
package lib.scopecheck.rules.unserved_api

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.finding
import data.lib.scopecheck.k8s.kinds
import data.lib.scopecheck.platform.apis
import data.lib.scopecheck.platform.argo
import data.lib.scopecheck.platform.lifecycle
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

group := "platform"

findings contains {
	"level": fault.level,
	"object": first.id,
	"summary": sprintf("%s%s uses %s, %s", [text.label(first.id), _others(count(indexes)), api_version, fault.why]),
	"fix": fault.fix,
	"at": finding.place(first.id, ["apiVersion"]),
	"extra": finding.touching({k8s.objects[index].id | some index in indexes}),
} if {
	some [_, api_version, kind], indexes in _uses
	first := k8s.objects[collections.first(indexes)]
	fault := _fault(first.group, regex.replace(api_version, `^.*/`, ""), kind)
}

_uses := collections.group([[[argo.application_of(used), used.body.apiVersion, used.kind], i] | some i, used in k8s.objects])

_others(1) := ""

_others(total) := sprintf(" (with %d more of its kind)", [total - 1]) if total > 1

_fault(api_group, version, kind) := _crd_fault(crds, version) if {
	crds := apis.definitions(api_group, kind)
	count(crds) > 0
}

_fault(api_group, version, kind) := _builtin_fault(api_group, version, kind) if {
	apis.definitions(api_group, kind) == []
	apis.is_builtin(api_group)
}

_fault(api_group, _, kind) := _undefined_fault(api_group, kind) if {
	apis.definitions(api_group, kind) == []
	not apis.is_builtin(api_group)
	not apis.served_otherwise(api_group)
}

_verdict(level, why, fix) := {"level": level, "why": why, "fix": fix}

# The CRD that is applied last stands.
_crd_fault(crds, version) := _verdict("failure", "a version that its CRD does not serve", _use(crd)) if {
	crd := crds[count(crds) - 1]
	crd.body.apiVersion == "apiextensions.k8s.io/v1"
	every definition in crds {
		not _served(definition)[version]
	}
} else := _verdict("warning", "which its CRD marks as deprecated", _use(crd)) if {
	crd := crds[count(crds) - 1]
	_served(crd)[version].deprecated == true
} else := _verdict("warning", sprintf("an outdated version: its CRD stores %s", [stored.name]), _use(crd)) if {
	crd := crds[count(crds) - 1]
	contains(version, "alpha")
	stored := _stored(crd)
	not contains(stored.name, "alpha")
}

_served(crd) := object.union_n([{version.name: version} | some version in crd.body.spec.versions; version.served == true])

_stored(crd) := collections.first([version | some version in _served(crd); version.storage == true])

_use(crd) := sprintf("use %s/%s", [crd.body.spec.group, stored.name]) if {
	stored := _stored(crd)
} else := "use a version that the CRD serves"

_builtin_fault(api_group, version, kind) := _lifecycle_fault(span, lifecycle.minor) if {
	span := lifecycle.span(api_group, version, kind)
} else := _verdict("failure", sprintf("a group that has no kind %s", [kind]), "correct the kind or the apiVersion") if {
	not kinds.resource_of(api_group, kind)
	not lifecycle.span(api_group, version, kind)
	_has_target
} else := _verdict("failure", "a version that Kubernetes has never served", "correct the apiVersion") if {
	not regex.match(`^v[12](alpha|beta)\d$`, version)
	not version in lifecycle.stable_versions(api_group)
	_has_target
}

_lifecycle_fault(span, minor) := _verdict(_removed_level, why, span.fix) if {
	minor >= span.removed
	why := sprintf("which Kubernetes stopped serving in 1.%d", [span.removed])
} else := _verdict("failure", sprintf("which Kubernetes serves from 1.%d, not in 1.%d", [span.from, minor]), "use an older version") if {
	lifecycle.given
	minor < span.from
} else := _verdict("warning", sprintf("which is deprecated, and not served from Kubernetes 1.%d", [span.removed]), span.fix) if {
	minor >= span.deprecated
	minor < span.removed
}

_removed_level := "failure" if lifecycle.given

_removed_level := "warning" if {
	not lifecycle.given
	count(argo.applications) > 0
}

# A chart that is checked alone may be meant for any cluster.
_has_target if count(argo.applications) + count(k8s.cluster) > 0

_has_target if lifecycle.given

_undefined_fault("eks.amazonaws.com", _) := _verdict("failure", "which comes with EKS Auto Mode, and this cluster has none", fix) if {
	_lacks_auto_mode
	fix := "use the API of the controller that the cluster runs, such as elbv2.k8s.aws for a TargetGroupBinding"
}

_undefined_fault(api_group, kind) := _verdict(_absence_level(api_group), sprintf("and no CRD defines %s in that group", [kind]), fix) if {
	api_group != "eks.amazonaws.com"
	"CustomResourceDefinition" in k8s.complete_kinds
	count(apis.likely_providers(api_group)) == 0

	# OpenShift serves its groups without CRDs, and a cluster that runs Argo CD has Argo CD's.
	not endswith(api_group, ".openshift.io")
	not [api_group, kind] in {["argoproj.io", own] | some own in ["Application", "ApplicationSet", "AppProject"]}
	fix := "install the CRD, or correct the kind or the apiVersion"
}

_lacks_auto_mode if input.context.terraform.autoMode == false

_lacks_auto_mode if {
	"CustomResourceDefinition" in k8s.complete_kinds
	not input.context.terraform.autoMode
}

default _absence_level(_) := "failure"

_absence_level(api_group) := "skipped" if {
	input.context.partial
} else := "warning" if {
	_installs_crds_for(api_group)
}

# Some operators create their CRDs when they start.
_installs_crds_for(api_group) if {
	some role in k8s.of_kind("ClusterRole")
	not role.external
	api_group in role.body.rules[_].apiGroups
	some rule in role.body.rules
	"customresourcedefinitions" in rule.resources
	some verb in rule.verbs
	verb in {"create", "*"}
}
