package lib.scopecheck.programs.alloy

import data.lib.scopecheck.told

# Enough of Alloy's syntax to find components and their literal arguments. An expression is unknown.

_header := `(?m)^\s*([a-z][a-z0-9_]*(?:\.[a-z0-9_]+)+)\s+"[^"]*"\s*\{`

# Strings are matched first, and kept, because a URL or a glob looks like the start of a comment.
_string_or_comment := "(\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`)|//[^\\n]*|(?s:/\\*.*?\\*/)"

# The argument of "run" is one file, or a folder of them.
_texts := [regex.replace(file.text, _string_or_comment, "$1") |
	told.value(["--config.format"], "alloy") == "alloy"
	some file in told.files
	some path in told.pick(told.words == [], ["/etc/alloy/config.alloy"], told.words)
	true in {file.path == path, glob.match(concat("", [trim_right(path, "/"), "/*.alloy"]), ["/"], file.path)}
]

# Only components have dotted names with labels, so each one's body runs up to the next.
_components(text) := [[header[1], bodies[i + 1]] |
	bodies := regex.split(_header, text)
	some i, header in regex.find_all_string_submatch_n(_header, text, -1)
]

_argument(body, key) := regex.find_all_string_submatch_n(sprintf(`(?m)(?:^|\{)\s*%s\s*=\s*(\[[^\]]*\]|[^\n}]*)`, [key]), body, 1)[0][1]

_text(body, key, fallback) := _literal(argument) if {
	argument := _argument(body, key)
} else := fallback

_on(body, key) if trim_space(_argument(body, key)) == "true"

else := false

_list(body, key) := [_literal(item) | some item in split(trim(_argument(body, key), "[]"), ","); trim_space(item) != ""] if {
	startswith(_argument(body, key), "[")
} else := [told.unknown | _argument(body, key)]

_literal(text) := trim(trim_space(text), `"`) if regex.match(`^\s*"[^"]*"\s*$`, text)

else := told.unknown
