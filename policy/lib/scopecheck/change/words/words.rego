# METADATA
# description: All that a pod is given, as words that can be compared. They may hold Secret data, so none is ever printed.
package lib.scopecheck.change.words

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.util.text

# METADATA
# description: By workload, its images, arguments, variables and mounts, and the lines of the configuration that it reads.
given := object.union_n([{workload.id: _all(workload)} | some workload in workloads.list])

# METADATA
# description: Whether a word is about something that cannot concern a permission.
idle(word) if {
	not regex.match(`(?i)namespace|scope|cluster|watch`, word)
	regex.match(`(?i)^[\s"-]*([\w.-]*[_.-])?(log|debug|verbos|v=|tz=|gomaxprocs|gomemlimit|port\b|timeout|pprof|profil)`, word)
}

# METADATA
# description: Whether a workload is told to work in a namespace. Its own is named for many reasons, so the word must say which.
confine_to(workload, namespace) if {
	namespace != workload.namespace
	some word in given[workload.id]
	namespace in regex.split(`[^\w-]+`, word)
} else if {
	namespace == workload.namespace
	some word in given[workload.id]
	regex.match(`(?i)^[\s"-]*((watch|target|managed|scope)[\w.-]*namespaces?|namespaces?[_-]?to[_-]?watch|namespaces)\b`, word)
	count({namespace, "metadata.namespace"} & {piece | some piece in regex.split(`[^\w.-]+`, word)}) > 0
}

# METADATA
# description: A resource's name as part of a word, such as "secret" for secrets.
stem(resource) := regex.replace(resource, `(ies|es|s)?(/.*)?$`, "")

# METADATA
# description: The stems in the names of those words that are switches, and on.
switched_on(some_words) := {stem(piece) |
	some [_, name] in regex.find_all_string_submatch_n(`(?m)^([^=:\n]*)[=:] *true$`, lower(concat("\n", some_words)), -1)
	some piece in regex.split(`[^a-z0-9]+`, name)
}

_all(workload) := (_own(workload) | _configured(workload)) | _named_resources(workload)

_own(workload) := {word |
	some container in workload.containers
	some word in _of_container(container)
}

_of_container(container) := union({
	{text.at(container, "image")},
	{text.at(mount, "mountPath") | some mount in container.volumeMounts},
	{text.of(word) | some key in ["command", "args"]; some word in container[key]},
	{concat("=", [text.at(variable, "name"), text.first([text.at(variable, "value"), text.at(variable, "valueFrom")])]) |
		some variable in container.env
	},
})

_configured(workload) := {concat("", [prefix, line]) |
	some [kind, name] in _references(workload)
	held := k8s.by_id[k8s.id(kind, workload.namespace, text.of(name))]
	some part in ["data", "stringData"]
	some key, content in held.body[part]
	lines := split(text.of(content), "\n")
	prefix := concat("", [concat("", [key, "="]) | count(lines) == 1])
	some line in lines
}

_references(workload) := {[kind, name] |
	some source in _sources(workload)
	some field, kind in {
		"configMap": "ConfigMap", "configMapRef": "ConfigMap", "configMapKeyRef": "ConfigMap",
		"secret": "Secret", "secretRef": "Secret", "secretKeyRef": "Secret",
	}
	some key in ["name", "secretName"]
	name := source[field][key]
} | {["ConfigMap", held.name] |
	# Some programs are given a ConfigMap's name, and read it through the API.
	some held in k8s.of_kind("ConfigMap")
	held.name in _names(workload)
}

# Others take their configuration from a custom resource.
_named_resources(workload) := {json.marshal(object.remove(held.body, {"metadata"})) |
	some held in _custom_resources
	held.name in _names(workload)
}

_custom_resources := [held |
	some held in k8s.objects
	not regex.match(`^[^.]*$|\.k8s\.io$|^(monitoring\.coreos\.com|cert-manager\.io|security\.openshift\.io)$`, held.group)
]

_names(workload) := {regex.replace(word, `^.*[=/]`, "") | some word in _own(workload)}

_sources(workload) := union({
	{volume | some volume in workload.pod.volumes},
	{source | some volume in workload.pod.volumes; some source in volume.projected.sources},
	{source | some container in workload.containers; some source in container.envFrom},
	{variable.valueFrom | some container in workload.containers; some variable in container.env},
})
