package lib.scopecheck.programs.fluent_bit_test

import data.testing

_classic(version, sections) := testing.needs({
	"image": concat(":", ["fluent/fluent-bit", version]),
	"env": [{"name": "KUBELET", "value": "On"}],
	"files": [{"path": "/fluent-bit/etc/fluent-bit.conf", "text": "", "data": {"sections": sections}}],
})

_tail := {"section": "input", "entries": {"name": "tail", "path": "/var/log/containers/*.log"}}

_filter(entries) := {"section": "filter", "entries": object.union({"name": "kubernetes"}, entries)}

test_the_filter_reads_the_pods_whose_logs_it_gets if {
	_classic("3.1.0", [_tail, _filter({})]) == {"get pods cluster-wide"}
	_classic("3.1.0", [_filter({})]) == {"get pods in any namespace"}
}

test_the_kubelet_and_namespaces if {
	_classic("3.1.0", [_tail, _filter({"use_kubelet": "${KUBELET}", "namespace_labels": "On"})]) == {
		"get nodes/proxy cluster-wide",
		"optional get namespaces cluster-wide",
	}
}

test_metadata_from_the_tag if _classic("3.1.0", [_tail, _filter({"use_tag_for_meta": "On"})]) == set()

test_events_by_version if {
	events := {"section": "input", "entries": {"name": "kubernetes_events", "kube_namespace": "shop"}}
	_classic("3.0.0", [events]) == {"list events in shop"}
	_classic("3.1.0", [events]) == {"list events in shop", "optional watch events in shop"}
}

test_yaml_follows_includes_and_processors if {
	tail := {"name": "tail", "path": "/var/log/containers/*.log", "processors": {"logs": [{"name": "kubernetes", "namespaceLabels": true}]}}
	files := [
		{"path": "/c/main.yaml", "text": "", "data": {"includes": ["logs.yaml"]}},
		{"path": "/c/logs.yaml", "text": "", "data": {"pipeline": {"inputs": [tail]}}},
		{"path": "/c/unused.yaml", "text": "", "data": {"pipeline": {"inputs": [{"name": "kubernetes_events"}]}}},
	]
	testing.needs({"image": "fluent/fluent-bit:5.1.1", "args": ["-c", "/c/main.yaml"], "files": files}) == {"get pods cluster-wide", "optional get namespaces cluster-wide"}
}

test_an_absent_file_is_not_checked if {
	testing.needs({"image": "fluent/fluent-bit:5.1.1", "args": ["--config=/a.conf"]}) == {"unchecked: its configuration, /a.conf, is not mounted or does not parse"}
}
