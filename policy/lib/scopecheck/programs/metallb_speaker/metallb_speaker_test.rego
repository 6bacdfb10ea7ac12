package lib.scopecheck.programs.metallb_speaker_test

import data.testing

_needs(version, env) := testing.needs({"image": concat(":v", ["quay.io/metallb/speaker", version]), "env": env})

test_version_0_15_reports_on_bgp if "list,watch servicebgpstatuses.metallb.io in demo" in (_needs("0.15.0", []) - _needs("0.14.9", []))

test_configures_frr_k8s_in_its_namespace if {
	_needs("0.16.1", [{"name": "METALLB_BGP_TYPE", "value": "frr-k8s"}, {"name": "FRRK8S_NAMESPACE", "value": "frr"}]) - _needs("0.16.1", []) == {
		"list,watch frrconfigurations.frrk8s.metallb.io cluster-wide",
		"create,update frrconfigurations.frrk8s.metallb.io in frr",
	}
}
