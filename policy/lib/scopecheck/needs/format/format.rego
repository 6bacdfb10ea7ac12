# METADATA
# description: Checks declared needs, so that a misspelt one is an error in every host and never a pass.
package lib.scopecheck.needs.format

import data.lib.scopecheck.needs.declared
import data.lib.scopecheck.util.collections
import data.lib.scopecheck.util.text

# METADATA
# description: What is wrong with a workload's annotations, as sentences.
annotation_problems(workload) := {sprintf("annotation %s: %s", [key, problem]) |
	some holder in [workload.object.body, workload.template]
	some key, value in holder.metadata.annotations
	startswith(lower(key), "scopecheck")
	some problem in _annotation_problems(key, value)
}

# METADATA
# description: What is wrong with a list of needs, as sentences.
problems(entries) := {sprintf("need %d %s", [index + 1, problem]) |
	some index, entry in entries
	some problem in _entry_problems(entry)
}

# METADATA
# description: Sentences for the keys of an object that are not among the known ones.
unknown_keys(entry, known) := {sprintf("has the unknown key %q%s", [key, _suggestion(key, known)]) |
	some key in (object.keys(entry) - known)
}

_types := {
	"apiGroups": "array",
	"resources": "array",
	"nonResourceURLs": "array",
	"verbs": "array",
	"resourceNames": "array",
	"namespaces": "array",
	"anyName": "boolean",
	"optional": "boolean",
	"scope": "string",
	"reason": "string",
}

_type_names := {"array": "a list", "boolean": "true or false", "string": "text"}

_list_annotations := {"scopecheck/needs", "scopecheck/never"}

_annotation_problems(key, value) := problems(declared.parsed(value)) if {
	key in _list_annotations
} else := {"it is not a list of needs, as YAML or JSON text"} if {
	key in _list_annotations
} else := {"the only shape is node-monitor" | value != "node-monitor"} if {
	key == "scopecheck/shape"
} else := {sprintf("unknown; did you mean %s?", [meant]) |
	some meant in (_list_annotations | {"scopecheck/needs-complete", "scopecheck/shape", "scopecheck/waivers"})
	text.typo(regex.replace(key, `\.\w+/`, "/"), meant)
}

_entry_problems(entry) := {"is not a mapping"} if {
	not is_object(entry)
} else := misspelt if {
	misspelt := unknown_keys(entry, object.keys(_types)) | _type_problems(entry)
	count(misspelt) > 0
} else := {problem | some problem, applies in _shape_problems(entry); applies}

_type_problems(entry) := {sprintf("must have %s as %s", [_type_names[_types[key]], key]) |
	some key, value in entry
	not _has_type(value, _types[key])
	key in object.keys(_types)
}

_has_type(value, expected) if {
	type_name(value) in {expected, "null"}
	count([item | some item in value; type_name(item) in {"array", "object"}]) == 0
}

_shape_problems(entry) := {
	"has no verbs": not_given.verbs,
	"has neither resources nor nonResourceURLs": {not_given.resources, not_given.nonResourceURLs} == {true},
	"has both resources and nonResourceURLs": {not_given.resources, not_given.nonResourceURLs} == {false},
	`has no apiGroups; the core group is [""]`: [not_given.resources, not_given.apiGroups] == [false, true],
	"has both scope and namespaces": [scope in {"cluster", "any"}, not_given.namespaces] == [true, false],
	sprintf("has the scope %q, which is not cluster, namespace or any", [scope]): count({scope} - _scopes) > 0,
} if {
	not_given := {key: empty | some key, _ in _types; empty := collections.list(entry, key) == []}
	scope := text.at(entry, "scope")
}

_scopes := {"", "cluster", "namespace", "any"}

_suggestion(key, known) := concat("", [sprintf(" (did you mean %q?)", [meant]) | some meant in known; text.typo(key, meant)])
