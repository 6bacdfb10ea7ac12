package lib.scopecheck.programs.vector_test

import data.testing

_needs(args, path, parsed) := testing.needs({"image": "timberio/vector:0.57.0-debian", "args": args, "files": [{"path": path, "text": "", "data": parsed}]})

_logs := {"type": "kubernetes_logs"}

_all := {"list pods cluster-wide", "watch pods cluster-wide", "list,watch namespaces cluster-wide", "optional list,watch nodes cluster-wide"}

test_every_way_to_name_the_file if {
	_needs([], "/etc/vector/vector.yaml", {"sources": {"k": _logs}}) == _all
	_needs(["--config", "/c/*.toml"], "/c/a.toml", {"sources": {"k": _logs}}) == _all
	_needs(["--config-dir", "/c/"], "/c/a.json", {"sources": {"k": _logs}}) == _all
	_needs(["--config-dir", "/c"], "/c/sources/k.yaml", _logs) == _all
}

test_without_namespace_fields if {
	source := object.union(_logs, {"insert_namespace_fields": false})
	_needs([], "/etc/vector/vector.yaml", {"sources": {"k": source}}) == _all - {"list,watch namespaces cluster-wide"}
}

test_old_versions_only_watched if {
	files := [{"path": "/etc/vector/vector.toml", "text": "", "data": {"sources": {"k": _logs}}}]
	testing.needs({"image": "timberio/vector:0.16.0", "files": files}) == {"watch pods cluster-wide", "watch namespaces cluster-wide"}
}

test_other_sources if _needs([], "/etc/vector/vector.yaml", {"sources": {"k": {"type": "syslog"}}}) == set()

test_a_file_that_it_does_not_read if {
	_needs(["--config=/a.yaml"], "/b.yaml", {"sources": {"k": _logs}}) == {"unchecked: its configuration is not among the mounted files"}
}
