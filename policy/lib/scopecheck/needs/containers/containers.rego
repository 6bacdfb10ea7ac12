# METADATA
# description: Works out what a container is told, as the input for lib.scopecheck.told.
package lib.scopecheck.needs.containers

import data.lib.scopecheck.k8s
import data.lib.scopecheck.needs.containers.starts
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: |
#   A container's view, without the ConfigMaps around it. Beside what told reads, it has unresolved (the keys whose
#   values the input does not hold), open (it may be given further flags) and chores (it starts no program of its own).
view(workload, container) := {
	"namespace": workload.namespace,
	"image": text.at(container, "image"),
	"command": start.command,
	"words": [_masked(word) | some word in arguments; not _is_flag(word)],
	"flags": {name: [_masked(value) | some value in values] | some name, values in flags},
	"env": {name: _masked(value) | some name, value in env},
	"hidden_env": true in {_has_hidden_env(container, workload.namespace), object.get(start, "hiddenEnv", false)},
	"files": collections.list(workload.facts, ["files", text.at(container, "name")]),
	"unresolved": _unresolved(flags, env),
	"open": _is_open(start, arguments),
	"chores": start.command in starts.chores,
} if {
	given := _env(container, workload.namespace)
	start := _start(workload, container, given)
	env := {name: value | some name, value in object.union(given, object.get(start, "env", {})); value != null}
	arguments := [_expanded(argument, {}) | some argument in start.arguments]
	flags := _flags(arguments)
}

# METADATA
# description: The data of a namespace's ConfigMaps, by name.
config_maps(namespace) := object.union_n([{held.name: collections.table(held.body, "data")} |
	some position in _config_maps_by_namespace[namespace]
	held := k8s.everything[position]
])

# METADATA
# description: A namespace's objects of some kinds, by kind and name.
objects(namespace, kinds) := {kind: object.union_n(named) |
	some kind in kinds
	named := [{held.name: held.body} | some held in k8s.everything; [held.kind, held.namespace] == [kind, namespace]]
}

_config_maps_by_namespace := collections.group([[held.namespace, position] |
	some position, held in k8s.everything
	held.kind == "ConfigMap"
])

_env(container, namespace) := {name: _expanded(value, raw) | some name, value in raw} if {
	imported := [{concat("", [text.at(source, "prefix"), key]): value} |
		some source in container.envFrom
		some key, value in _imported(source, namespace)
	]
	listed := [{text.at(variable, "name"): _value(variable, namespace)} | some variable in container.env]
	raw := object.union_n(array.concat(imported, listed))
}

_imported(source, namespace) := {key: text.of(value) | some key, value in held.body.data} if {
	held := k8s.by_id[k8s.id("ConfigMap", namespace, text.of(source.configMapRef.name))]
}

# A Secret's values must never reach a message.
else := {key: told.unknown | some part in ["data", "stringData"]; some key, _ in held.body[part]} if {
	held := k8s.by_id[k8s.id("Secret", namespace, text.of(source.secretRef.name))]
}

_has_hidden_env(container, namespace) := count([source |
	some source in container.envFrom
	not _imported(source, namespace)
]) > 0

# Undefined for an optional key that its ConfigMap lacks, which leaves the variable unset.
_value(variable, namespace) := text.at(variable, "value") if {
	count(collections.table(variable, "valueFrom")) == 0
} else := namespace if {
	variable.valueFrom.fieldRef.fieldPath == "metadata.namespace"
} else := _own_name if {
	count(object.keys(variable.valueFrom) & {"fieldRef", "resourceFieldRef"}) > 0
} else := value if {
	value := _config_map_data(variable, namespace)[variable.valueFrom.configMapKeyRef.key]
} else := told.unknown if {
	not _config_map_data(variable, namespace)
}

_config_map_data(variable, namespace) := _imported({"configMapRef": variable.valueFrom.configMapKeyRef}, namespace)

_expanded_list(container, key, env) := [_expanded(text.of(item), env) | some item in container[key]]

_expanded(item, env) := starts.substituted(item, env, `\$\(([A-Za-z_][\w.-]*)\)`) if contains(item, "$(")

else := item

_start(workload, container, env) := starts.main(followed, text.at(container, "image")) if {
	followed := workload.facts.starts[container.name]
} else := starts.guessed(_expanded_list(container, "command", env), _expanded_list(container, "args", env), env)

# A pod's or node's name is unknown to an entry, but no part of the configuration is missing for that.
_own_name := "<own name>"

_masked(value) := replace(value, _own_name, told.unknown)

_unresolved(flags, env) := {concat("", ["$", name]) | some name, value in env; contains(value, told.unknown)} | {concat("", ["--", name]) |
	some name, values in flags
	some value in values
	contains(value, told.unknown)
}

_is_open(start, arguments) if {
	start.open
} else if {
	some i, argument in arguments
	argument == told.unknown
	not regex.match(`^--?[A-Za-z][^=]*$`, concat("", array.slice(arguments, i - 1, i)))
}

# A script in the image that is given nothing brings its own flags.
else if {
	endswith(start.command, ".sh")
	start.arguments == []
} else := false

_is_flag(word) if regex.match(`^--?[A-Za-z]`, word)

_flags(arguments) := {name: [pairs[position][1] | some position in positions] |
	pairs := [_flag(word, array.slice(arguments, i + 1, i + 2)) | some i, word in arguments; _is_flag(word)]
	some name, positions in collections.group([[pair[0], position] | some position, pair in pairs])
}

_flag(word, following) := [trim_left(substring(word, 0, equals), "-"), substring(word, equals + 1, -1)] if {
	equals := indexof(word, "=")
	equals > 0
} else := [trim_left(word, "-"), following[0]] if {
	not _is_flag(following[0])
} else := [trim_left(word, "-"), "true"]
