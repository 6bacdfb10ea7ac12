package lib.scopecheck.programs.traefik

import data.lib.scopecheck.told

# Traefik takes its static configuration from one place: a file, else the flags, else the environment.
# Each becomes pairs of a dotted path and a value, the path in lower case as Traefik compares them.
_given := _from_file if _file != {}

else := _flags if count(_flags) > 0

else := _from_env

_flags contains [lower(name), value] if {
	some name, values in told.flags
	some value in values
}

_from_env contains [lower(replace(trim_prefix(name, "TRAEFIK_"), "_", ".")), value] if {
	some name, value in told.env
	startswith(name, "TRAEFIK_")
}

_from_file contains [lower(concat(".", [key | some key in path; is_string(key)])), _text(value)] if {
	walk(_file.data, [path, value])
	lower(path[0]) in {"providers", "kubernetes"}
}

_text(value) := sprintf("%v", [value]) if type_name(value) in {"string", "boolean"}

else := ""

default _file := {}

_file := [told.file(path) |
	some path in array.concat(_named_files, _default_paths)
	told.config(path) != {}
][0]

_named_files := [path | some ["configfile", path] in _flags]

# It also looks in its working directory, which in the image is the root.
_default_paths := [concat(".", [base, extension]) |
	some base in ["/etc/traefik/traefik", "/traefik"]
	some extension in ["toml", "yaml", "yml"]
]

# Version 1 had its one Kubernetes provider at the top.
_path(setting) := lower(setting) if split(setting, ".")[0] == "kubernetes"

else := concat(".", ["providers", lower(setting)])

_values(setting) := [item |
	path := _path(setting)
	some [name, text] in _given
	name == path
	some item in regex.split(`[,\s]+`, text)
	item != ""
]

_on(setting) := "true" in {lower(value) | some value in _values(setting)}

default _enabled(_) := false

# Any setting below a section switches it on, unless the section itself is set to false.
_enabled(section) if {
	not "false" in _values(section)
	prefix := concat("", [_path(section), "."])
	some [name, _] in _given
	startswith(concat("", [name, "."]), prefix)
}
