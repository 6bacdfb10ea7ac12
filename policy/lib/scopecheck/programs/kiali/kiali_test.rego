package lib.scopecheck.programs.kiali_test

import data.testing

_server(deployment) := testing.needs({
	"image": "quay.io/kiali/kiali:v2.30.0",
	"args": ["-config", "/c/config.yaml"],
	"files": [{"path": "/c/config.yaml", "data": {"deployment": deployment}}],
})

test_without_access_to_the_cluster if {
	"list,watch pods cluster-wide" in _server({})
	count([line | some line in _server({"cluster_wide_access": false}); endswith(line, "cluster-wide")]) == 0
}
