package lib.scopecheck.programs.beats_test

import data.testing

_with(config) := testing.needs({
	"image": "docker.elastic.co/beats/filebeat:8.5.1",
	"files": [{"path": "/usr/share/filebeat/filebeat.yml", "data": config}],
})

test_finds_the_processor_at_any_depth if {
	"list,watch pods cluster-wide" in _with({"filebeat.inputs": [{"processors": [{"add_kubernetes_metadata": null}]}]})
	_with({"processors": [{"add_kubernetes_metadata": {"kube_config": "/k"}}]}) == set()
}

test_autodiscover if {
	_with({"filebeat.autodiscover.providers": [{"type": "kubernetes", "resource": "service", "namespace": "shop"}]}) == {"list,watch services in shop"}
	_with({"filebeat": {"autodiscover": {"providers": [{"type": "kubernetes", "unique": true, "leader_lease": "a"}]}}}) == {
		"create leases.coordination.k8s.io in demo",
		"get,update leases.coordination.k8s.io named a in demo",
	}
}
