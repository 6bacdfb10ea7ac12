# METADATA
# description: Works out what a container is told, as the input for lib.scopecheck.told.
package lib.scopecheck.needs.containers

import data.lib.scopecheck.k8s
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: A container's view, without the ConfigMaps around it.
view(workload, container) := {
	"namespace": workload.namespace,
	"image": text.at(container, "image"),
	"command": line.command,
	"words": [word | some word in line.arguments; not _is_flag(word)],
	"flags": _flags(line.arguments),
	"env": env,
	"hidden_env": _has_hidden_env(container, workload.namespace),
	"files": collections.list(workload.facts, ["files", text.at(container, "name")]),
} if {
	env := _env(container, workload.namespace)
	line := _command_line(_expanded_list(container, "command", env), _expanded_list(container, "args", env), env)
}

# METADATA
# description: The data of a namespace's ConfigMaps, by name.
config_maps(namespace) := object.union_n([{held.name: collections.table(held.body, "data")} |
	some position in _config_maps_by_namespace[namespace]
	held := k8s.everything[position]
])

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
} else := value if {
	value := _config_map_data(variable, namespace)[variable.valueFrom.configMapKeyRef.key]
} else := told.unknown if {
	not _config_map_data(variable, namespace)
}

_config_map_data(variable, namespace) := _imported({"configMapRef": variable.valueFrom.configMapKeyRef}, namespace)

_expanded_list(container, key, env) := [_expanded(text.of(item), env) | some item in container[key]]

_expanded(item, env) := _substituted(item, env, `\$\(([A-Za-z_][\w.-]*)\)`) if contains(item, "$(")

else := item

_substituted(item, env, pattern) := strings.replace_n(
	{reference: object.get(env, name, told.unknown) |
		some [reference, name] in regex.find_all_string_submatch_n(pattern, item, -1)
	},
	item,
)

# The program and its arguments, from behind an init process or a shell.
_command_line(command, args, env) := _started(_last_command(script, env)) if {
	line := _without_wrappers(array.concat(command, args))
	regex.match(`(^|/)(ba|a|da)?sh$`, line[0])
	script := collections.first([line[i + 1] | some i, word in line; regex.match(`^-[a-z]*c[a-z]*$`, word)])
} else := {"command": "", "arguments": args} if {
	count(command) == 0
} else := _started(_without_wrappers(array.concat(command, args)))

_started(line) := {"command": regex.replace(line[0], `^.*/`, ""), "arguments": array.slice(line, 1, count(line))} if {
	count(line) > 0
} else := {"command": "true", "arguments": []}

_without_wrappers(line) := array.slice(line, start, count(line)) if {
	start := min({i | some i, word in line; not regex.match(`^(--|exec|(.*/)?(dumb-init|tini|env)|\w+=.*)$`, word)})
} else := []

# A start-up script ends in its program. Anything more involved is for the driver's shell parser.
_last_command(script, env) := _without_wrappers([regex.replace(word, `["']`, "") | some word in words]) if {
	commands := [command |
		some command in regex.split(`\n|;|&&`, replace(script, "\\\n", " "))
		not regex.match(`^\s*(#|$)`, command)
	]
	last := _substituted(concat("", array.slice(commands, count(commands) - 1, count(commands))), env, `\$\{?(\w+|@)\}?`)
	words := regex.find_n(`(?:[^\s"']|"[^"]*"|'[^']*')+`, last, -1)
}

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
