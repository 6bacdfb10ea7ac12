# METADATA
# description: |
#   Which program a container starts, and with what. The driver follows shells and wrappers, and lists each start among
#   the facts. Other hosts read only the plainest scripts, and get an unknown command for the rest.
package lib.scopecheck.needs.containers.starts

import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.told
import data.lib.scopecheck.util.collections

# METADATA
# description: The commands that prepare or wait for a program, and are none themselves.
chores := {
	"[", "apk", "apt-get", "awk", "aws", "base64", "basename", "cat", "cd", "chmod", "chown", "cmp", "cp", "curl", "cut", "date",
	"diff", "echo", "expr", "find", "getent", "grep", "gzip", "helm", "hostname", "id", "install", "ip", "jq", "kill", "kubectl",
	"ln", "ls", "md5sum", "mkdir", "modprobe", "mount", "mv", "nc", "nslookup", "oc", "openssl", "pwd", "readlink", "rm", "sed", "seq",
	"set", "sha256sum", "shopt", "sleep", "stat", "sync", "sysctl", "tail", "tar", "test", "touch", "tr", "true", "ulimit", "umask",
	"uname", "update-ca-certificates", "wait", "wc", "wget", "yq",
}

# METADATA
# description: Of a script's starts, the container's own program. That is the last which is named like the image, or the last.
main(followed, image) := collections.first(array.flatten([
	[start | some start in programs; _is_named_like(start.command, image)],
	programs,
	[start | some start in followed; start.command in {"helm", "kubectl", "oc"}],
	[{"command": "true", "arguments": []}],
])) if {
	programs := [start | some start in array.reverse(followed); not start.command in chores]
}

# METADATA
# description: The start that a container's command and args show without a shell parser.
guessed(command, args, env) := _of_script(script, env) if {
	line := _without_wrappers(array.concat(command, args))
	regex.match(`(^|/)(ba|a|da)?sh$`, line[0])
	script := collections.first(array.concat([line[i + 1] | some i, word in line; regex.match(`^-[a-z]*c[a-z]*$`, word)], [told.unknown]))
} else := {"command": "", "arguments": args} if {
	count(command) == 0
} else := _of_line(array.concat(command, args))

# METADATA
# description: A text with the variables filled in that a pattern's one group names.
substituted(item, env, pattern) := strings.replace_n(
	{reference: object.get(env, name, told.unknown) |
		some [reference, name] in regex.find_all_string_submatch_n(pattern, item, -1)
	},
	item,
)

_is_named_like(command, image) if contains(regex.replace(images.repository(image), `^.*/`, ""), command)

_of_line(line) := {
	"command": regex.replace(started[0], `^.*/`, ""),
	"arguments": array.slice(started, 1, count(started)),
	"env": object.union_n([{name: value} |
		some word in array.slice(line, 0, count(line) - count(started))
		some [_, name, value] in regex.find_all_string_submatch_n(`^(\w+)=(.*)$`, word, 1)
	]),
} if {
	started := _without_wrappers(line)
	count(started) > 0
} else := {"command": "true", "arguments": []}

_without_wrappers(line) := array.slice(line, start, count(line)) if {
	start := min({i | some i, word in line; not regex.match(`^(--|exec|(.*/)?(dumb-init|tini|env)|\w+=.*)$`, word)})
} else := []

# Chores and then one command, with nothing for a shell to work out but the container's variables.
_of_script(script, env) := _of_line([regex.replace(word, `["']`, "") | some word in words]) if {
	commands := [trim_space(command) |
		some command in regex.split(`\n|;|&&`, replace(script, "\\\n", " "))
		not regex.match(`^\s*(#|$)`, command)
	]
	every earlier in array.slice(commands, 0, count(commands) - 1) {
		regex.find_n(`\S+`, earlier, 1)[0] in chores
	}
	last := commands[count(commands) - 1]
	bare := regex.replace(last, `\$\w+|\$\{\w+\}`, "")
	not regex.match(`[$&|<>()\x60\\#]`, bare)
	not regex.match(`'[^']*\$`, last)
	words := regex.find_n(`(?:[^\s"']|"[^"]*"|'[^']*')+`, substituted(last, env, `\$\{?(\w+)\}?`), -1)
} else := {"command": told.unknown, "arguments": []}
