package lib.scopecheck.programs.fluent_bit

import data.lib.scopecheck.told

_main := told.value(["--config", "-c"], "/fluent-bit/etc/fluent-bit.conf")

# The main file, and those that it includes at any depth. A classic file arrives with its includes read.
_files contains told.file(path) if some path in graph.reachable(_includes, {_main})

_includes[file.path] := _included_by(told.file(file.path)) if some file in told.files

_included_by(file) := {other.path |
	some name in file.data.includes
	some other in told.files
	glob.match(_absolute(name), ["/"], other.path)
}

_absolute(name) := name if startswith(name, "/")

else := concat("", [regex.replace(_main, `[^/]*$`, ""), trim_prefix(name, "./")])

_plugins contains {"kind": section.section, "settings": _settings(section.entries)} if {
	some file in _files
	some section in file.data.sections
}

_plugins contains {"kind": kind, "settings": _settings(entries)} if {
	some file in _files
	some key, kind in {"inputs": "input", "filters": "filter"}
	some entries in file.data.pipeline[key]
}

# In YAML a filter may also be a processor of an input or an output.
_plugins contains {"kind": "filter", "settings": _settings(entries)} if {
	some file in _files
	some key in ["inputs", "outputs"]
	some plugin in file.data.pipeline[key]
	some entries in plugin.processors.logs
}

# YAML also spells use_kubelet as useKubelet.
_settings(entries) := object.union_n([{name: _expanded(sprintf("%v", [value]))} |
	some key, value in entries
	name := lower(regex.replace(key, `([a-z])([A-Z])`, "${1}_$2"))
])

_expanded(text) := object.get(told.env, trim(text, "${}"), told.unknown) if regex.match(`^\$\{\w+\}$`, text)

else := text
