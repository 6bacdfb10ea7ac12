package lib.scopecheck.programs.consul

import data.lib.scopecheck.told

program := {
	"name": "consul",
	"images": ["hashicorp/consul", "hashicorp/consul-enterprise", "hashicorppreview/consul"],
	"commands": ["", "consul", "docker-entrypoint.sh"],
	"complete": true,
	"source": "https://github.com/hashicorp/consul",
	"read": [],
	"files": ["agent/consul/authmethod/kubeauth/k8s.go"],
}

# Its auth method for Kubernetes is given a token of its own. Auto-join is the k8s provider of hashicorp/go-discover.
needs := [
	{"watch": []},
	{"verbs": ["list"], "on": ["pods"], "in": [told.unknown], "if": _joins, "optional": true, "why": "auto-join finds the other agents"},
]

_joins := contains(concat(" ", array.flatten([object.get(told.flags, "retry-join", []), [file.text | some file in told.files]])), "provider=k8s")
