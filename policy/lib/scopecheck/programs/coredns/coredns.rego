package lib.scopecheck.programs.coredns

import data.lib.scopecheck.told

program := {
	"name": "coredns",
	"images": ["coredns", "rancher/mirrored-coredns-coredns"],
	"complete": true,
	"source": "https://github.com/coredns/coredns",
	"read": ["1.6.0", "1.8.3", "1.11.0", "1.12.2", "1.14.7"],
	"files": ["plugin/kubernetes/controller.go", "plugin/kubernetes/kubernetes.go", "plugin/kubernetes/setup.go"],
}

needs contains row if {
	some options in _plugins
	not _has(options, `kubeconfig|endpoint`)
	some row in [
		{"watch": ["services", "namespaces"], "in": [], "why": "the kubernetes plugin answers from them"},
		{"watch": ["endpoints"], "in": [], "before": "1.8.1", "if": _has(options, `noendpoints`) == false, "why": "the kubernetes plugin answers from them"},
		{"watch": ["endpointslices.discovery.k8s.io"], "in": [], "since": "1.8.1", "if": _has(options, `noendpoints`) == false, "why": "the kubernetes plugin answers from them"},
		{"watch": ["pods"], "in": [], "if": _has(options, `pods\s+verified`), "why": "\"pods verified\" checks each address against them"},
		{"watch": ["serviceimports.multicluster.x-k8s.io"], "in": [], "if": _has(options, `multicluster`), "why": "the multicluster option answers from them"},
	]
}

needs contains {"unchecked": sprintf("its Corefile, %s, is not among the mounted files", [_path])} if told.file(_path) == {}

_path := told.value(["-conf"], "/Corefile")

# The options of each use of the kubernetes plugin: the text between its braces, if it has any.
_plugins contains found[1] if {
	text := regex.replace(told.file(_path).text, `#.*|\{\$\w+\}`, "")
	some found in regex.find_all_string_submatch_n(`(?m)^[ \t]*kubernetes(?:[ \t][^\n{]*)?(?:\{([^}]*)\}|\r?$)`, text, -1)
}

_has(options, pattern) := regex.match(sprintf(`(?m)^\s*(%s)(\s|$)`, [pattern]), options)
