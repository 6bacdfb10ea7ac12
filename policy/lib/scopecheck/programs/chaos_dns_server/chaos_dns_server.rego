package lib.scopecheck.programs.chaos_dns_server

import data.lib.scopecheck.told

program := {
	"name": "chaos-dns-server",
	"images": ["chaos-mesh/chaos-coredns", "pingcap/coredns"],
	"complete": true,
	"source": "https://github.com/chaos-mesh/k8s_dns_chaos",
	"read": ["0.2.0", "0.2.8"],
	"files": ["controller.go", "setup.go"],
}

needs := [{"unchecked": "its Corefile is not in the input"}] if _corefile == {}

else := [row | _says(`k8s_dns_chaos\b`); some row in _rows]

_rows := [
	{"watch": ["services", "namespaces"], "in": [], "why": "it answers for the cluster's names"},
	{"watch": ["endpoints"], "in": [], "if": _says(`noendpoints\b`) == false, "why": "it answers for the cluster's names"},
	{"watch": ["pods"], "in": [], "if": _says(`pods\s+verified\b`), "why": "its Corefile verifies pod names"},
	{"verbs": ["get"], "on": ["pods"], "in": [told.unknown], "why": "it looks up the pods of an experiment"},
]

_corefile := told.file(told.value(["--conf"], "/Corefile"))

_says(directive) := regex.match(concat("", [`(?m)^\s*`, directive]), object.get(_corefile, "text", ""))
