package lib.scopecheck.programs.ebpf_instrumentation_test

import data.testing

_with(settings) := testing.needs({
	"image": "otel/ebpf-instrument:v0.11.0",
	"env": testing.env({"OTEL_EBPF_CONFIG_PATH": "/c.yml"}),
	"files": [{"path": "/c.yml", "data": {"attributes": {"kubernetes": settings}}}],
})

test_informers_can_be_left_out if {
	_with({"enable": true, "disable_informers": ["node"]}) == {"list,watch pods cluster-wide", "list,watch services cluster-wide"}
	_with({"enable": true, "meta_cache_address": "cache:50055"}) == set()
}
