# METADATA
# description: What makes or fills a Secret, a ConfigMap or a class at run time. In doubt, something does.
package lib.scopecheck.platform.producers

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.platform.apis

# METADATA
# scope: document
# description: Whether the object that a reference names may be made or filled at run time.
produces(reference) if regex.match(_always_there[reference.kind], reference.name)

produces(reference) if {
	some workload in workloads.list
	some made in workload.facts.creates
	lower(made.kind) == lower(reference.kind)
	_may_be(made.name, reference.name)
}

produces(reference) if {
	reference.kind == "StorageClass"
	k8s.of_kind("PersistentVolume")[_].body.spec.storageClassName == reference.name
}

produces(reference) if {
	reference.namespace != ""
	_made_by_a_controller(reference)
}

# METADATA
# description: The SecretProviderClasses that would make a Secret, if only some pod mounted them.
unmounted(reference) := [class | some class in _provider_classes(reference); not _is_mounted(class)]

_always_there := {
	"ConfigMap": `^(kube-root-ca\.crt|openshift-service-ca\.crt|istio-ca-root-cert|extension-apiserver-authentication)$`,
	"PriorityClass": `^system-(cluster|node)-critical$`,
	"Secret": `^argocd-(redis|initial-admin-secret)$`,
}

_may_be(made, name) if made in {name, ""}

_may_be(made, _) if contains(made, "unknown")

_made_by_a_controller(reference) if {
	some class in _provider_classes(reference)
	_is_mounted(class)
}

_made_by_a_controller(reference) if {
	some resource in k8s.of_kind("ExternalSecret")
	[resource.namespace, reference.kind] == [reference.namespace, "Secret"]
	object.get(resource.body, ["spec", "target", "name"], resource.name) == reference.name
}

# An operator makes what its resource names, such as a Certificate's secretName, or names it after the resource.
_made_by_a_controller(reference) if {
	some resource in _operated
	resource.namespace in {reference.namespace, ""}
	_suggests(resource, reference.name)
}

# A program that is told the name, as a certificate Job is, may be the one that makes it.
_made_by_a_controller(reference) if {
	some workload in workloads.list
	some container in workload.containers
	some field in ["command", "args", "env"]
	some entry in container[field]
	_spells(_word(entry), reference.name)
}

_made_by_a_controller(reference) if {
	some kind in ["Role", "ClusterRole"]
	some role in k8s.of_kind(kind)
	role.namespace in {reference.namespace, ""}
	some rule in role.body.rules
	reference.name in rule.resourceNames
	some verb in rule.verbs
	verb in {"create", "update", "patch", "*"}
}

# OpenShift's service CA and cert-manager act on annotations.
_made_by_a_controller(reference) if {
	some service in k8s.of_kind("Service")
	service.namespace == reference.namespace
	reference.name in service.body.metadata.annotations
}

_made_by_a_controller(reference) if {
	some ingress in k8s.of_kind("Ingress")
	ingress.namespace == reference.namespace
	ingress.body.spec.tls[_].secretName == reference.name
	_annotated(ingress, `cert-manager\.io/|tls-acme`)
}

_made_by_a_controller(reference) if {
	some original in k8s.of_kind(reference.kind)
	original.name == reference.name
	_annotated(original, `reflector\.|replicator\.|kubed\.|inject-|secret-generator|service-account\.name`)
}

_operated := [resource |
	some resource in array.concat(apis.custom, [held | some held in k8s.cluster; not apis.is_builtin(held.group)])
	not resource.kind in {"ExternalSecret", "SecretProviderClass", "Application", "ApplicationSet", "AppProject", "NodePool"}
	not regex.match(`(Monitor|Rule|Binding|Route|Autoscaler|NetworkPolicy|Issuer|SecretStore|Constraints|NodeClass)$`, resource.kind)
]

_suggests(resource, name) if contains(json.marshal(object.get(resource.body, "spec", {})), json.marshal(name))

_suggests(resource, name) if {
	not resource.group in {"cert-manager.io", "monitoring.coreos.com", "bitnami.com"}
	_spells(replace(name, "-", " "), replace(resource.name, "-", " "))
}

_suggests(resource, name) if name in {resource.name, concat("-", [lower(resource.kind), resource.name])}

_word(entry) := entry if is_string(entry)

else := entry.value

_spells(words, name) if {
	contains(words, name)
	regex.match(concat("", [`(^|[^\w.-])`, replace(name, ".", `\.`), `($|[^\w./-])`]), words)
}

_annotated(holder, pattern) if {
	some key, _ in holder.body.metadata.annotations
	regex.match(pattern, key)
}

_provider_classes(reference) := [class |
	reference.kind == "Secret"
	some class in k8s.of_kind("SecretProviderClass")
	class.namespace == reference.namespace
	class.body.spec.secretObjects[_].secretName == reference.name
]

_is_mounted(class) if {
	some workload in workloads.in_namespace(class.namespace)
	workload.pod.volumes[_].csi.volumeAttributes.secretProviderClass == class.name
}
