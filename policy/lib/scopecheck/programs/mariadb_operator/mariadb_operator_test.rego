package lib.scopecheck.programs.mariadb_operator_test

import data.testing

_image := "docker-registry3.mariadb.com/mariadb-operator/mariadb-operator:26.6.0"

_cluster_wide(namespace) := {line |
	some line in testing.needs({"image": _image, "env": testing.env({"WATCH_NAMESPACE": namespace})})
	endswith(line, "cluster-wide")
}

test_only_its_own_namespace_spares_the_cluster_s_bindings if {
	_cluster_wide("demo") == set()
	_cluster_wide("shop") == {"list,watch clusterrolebindings.rbac.authorization.k8s.io cluster-wide"}
}

test_subcommands if {
	testing.needs({"image": _image, "args": ["webhook"]}) == set()
	testing.coverage({"image": _image, "args": ["webhook"]}) == "known"
	testing.coverage({"image": _image, "args": ["agent", "galera"]}) == "unknown"
	"create,patch secrets in shop" in testing.needs({"image": _image, "args": ["cert-controller", "--ca-secret-namespace=shop"]})
}
