package lib.scopecheck.programs.coredns_test

import data.testing

_needs(version, text) := testing.needs({
	"image": concat(":", ["coredns/coredns", version]),
	"args": ["-conf", "/etc/coredns/Corefile"],
	"files": [{"path": "/etc/coredns/Corefile", "text": text}],
})

_always := {"list,watch services cluster-wide", "list,watch namespaces cluster-wide"}

test_endpoints_by_version if {
	text := ".:53 {\n  kubernetes cluster.local\n  forward . /etc/resolv.conf {\n    max_concurrent 9\n  }\n}\n"
	_needs("1.8.0", text) == _always | {"list,watch endpoints cluster-wide"}
	_needs("1.14.7", text) == _always | {"list,watch endpointslices.discovery.k8s.io cluster-wide"}
}

test_options if {
	text := ".:53 {\n  kubernetes {$ZONE} {\n    pods verified\n    noendpoints\n    endpoint_pod_names\n    # multicluster set.local\n  }\n}\n"
	_needs("1.14.7", text) == _always | {"list,watch pods cluster-wide"}
}

test_no_plugin_or_another_cluster if {
	_needs("1.14.7", "kubernetes.example.com:53 {\n  whoami\n}\n") == set()
	_needs("1.14.7", ".:53 {\n  kubernetes {\n    kubeconfig /other\n  }\n}\n") == set()
}

test_an_absent_file_is_not_checked if {
	testing.needs({"image": "coredns/coredns:1.14.7"}) == {"unchecked: its Corefile, /Corefile, is not among the mounted files"}
}
