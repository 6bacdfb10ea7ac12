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
	some name in [reference.name, ""]
	[lower(reference.kind), name] in _created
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

# What scripts create. The name "" stands for any.
_created := {[lower(made.kind), regex.replace(made.name, `.*unknown.*`, "")] |
	some workload in workloads.list
	some made in workload.facts.creates
}

_made_by_a_controller(reference) if {
	some class in _provider_classes(reference)
	_is_mounted(class)
}

_made_by_a_controller(reference) if {
	reference.kind == "Secret"
	[reference.namespace, reference.name] in _external_secrets
}

# An operator makes what its resource names, such as a Certificate's secretName, or names it after the resource.
_made_by_a_controller(reference) if {
	some resource in _operated
	resource.namespace in {reference.namespace, ""}
	_suggests(resource, reference.name)
}

# A program that is told the name, as a certificate Job is, may be the one that makes it.
_made_by_a_controller(reference) if reference.name in _told

_made_by_a_controller(reference) if {
	some namespace in [reference.namespace, ""]
	[namespace, reference.name] in _writable
}

# OpenShift's service CA and cert-manager act on annotations.
_made_by_a_controller(reference) if [reference.namespace, reference.name] in _named_by_services

_made_by_a_controller(reference) if [reference.namespace, reference.name] in _certified

_made_by_a_controller(reference) if [reference.kind, reference.name] in _copied

_external_secrets := {[resource.namespace, object.get(resource.body, ["spec", "target", "name"], resource.name)] |
	some resource in k8s.of_kind("ExternalSecret")
}

# A word before a slash is a folder or a namespace.
_told := {word |
	some workload in workloads.list
	some container in workload.containers
	some field in ["command", "args", "env"]
	some entry in container[field]
	some word in regex.find_n(`[\w.-]+/?`, _word(entry), -1)
}

_writable := {[role.namespace, name] |
	some kind in ["Role", "ClusterRole"]
	some role in k8s.of_kind(kind)
	some rule in role.body.rules
	some name in rule.resourceNames
	some verb in rule.verbs
	verb in {"create", "update", "patch", "*"}
}

_named_by_services := {[service.namespace, name] | some service in k8s.of_kind("Service"); some name in service.body.metadata.annotations}

_certified := {[ingress.namespace, tls.secretName] |
	some ingress in k8s.of_kind("Ingress")
	_annotated(ingress, `cert-manager\.io/|tls-acme`)
	some tls in ingress.body.spec.tls
}

_copied := {[kind, original.name] |
	some kind in ["ConfigMap", "Secret"]
	some original in k8s.of_kind(kind)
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
