package lib.scopecheck.programs.prometheus_adapter_test

import data.testing

_needs(config) := testing.needs({
	"image": "registry.k8s.io/prometheus-adapter/prometheus-adapter:v0.12.0",
	"args": ["--config=/etc/adapter/config.yaml"],
	"files": [{"path": "/etc/adapter/config.yaml", "data": config}],
})

_delegation := {
	"create tokenreviews.authentication.k8s.io cluster-wide",
	"create subjectaccessreviews.authorization.k8s.io cluster-wide",
	"get configmaps named extension-apiserver-authentication in kube-system",
}

test_each_kind_of_rule if {
	_needs({"rules": [], "externalRules": [{"seriesQuery": "up"}]}) == _delegation
	_needs({"rules": [{"seriesQuery": "up"}]}) == _delegation | {"optional list pods in any namespace"}
	_needs({"resourceRules": {"window": "3m"}}) == _delegation | {"list,watch nodes cluster-wide", "list,watch pods cluster-wide"}
}
