package lib.scopecheck.programs.fluentd_test

import data.testing

_needs(lines) := testing.needs({
	"image": "fluent/fluentd-kubernetes-daemonset:v1.19-debian-forward-1",
	"env": [{"name": "WATCH", "value": "false"}],
	"files": [{"path": "/etc/fluent/a.conf", "text": concat("\n  ", ["<filter **>", concat("\n  ", lines), "</filter>"])}],
})

test_watches_by_default if {
	_needs(["@type kubernetes_metadata"]) == {
		"list,watch pods cluster-wide",
		"list,watch namespaces cluster-wide",
		"optional get pods cluster-wide",
		"optional get namespaces cluster-wide",
	}
}

test_without_the_watch if {
	every watch in ["watch false", `watch "#{ENV['WATCH'] || 'true'}"`] {
		_needs(["@type kubernetes_metadata", watch, "skip_namespace_metadata true"]) == {"optional get pods in any namespace"}
	}
}

test_comments_are_not_read if _needs(["@type grep", "# @type kubernetes_metadata"]) == set()
