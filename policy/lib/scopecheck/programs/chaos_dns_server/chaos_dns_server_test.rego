package lib.scopecheck.programs.chaos_dns_server_test

import data.testing

test_follows_its_corefile if {
	testing.needs({
		"image": "chaos-mesh/chaos-coredns:v0.2.8",
		"args": ["-conf", "/Corefile"],
		"files": [{"path": "/Corefile", "text": ". {\n k8s_dns_chaos {\n  pods verified\n  noendpoints\n }\n}"}],
	}) == {
		"get pods in any namespace",
		"list,watch namespaces cluster-wide",
		"list,watch pods cluster-wide",
		"list,watch services cluster-wide",
	}
}

test_an_absent_corefile_is_reported if {
	testing.needs({"image": "chaos-mesh/chaos-coredns:v0.2.8"}) == {"unchecked: its Corefile is not in the input"}
}
