package lib.scopecheck.programs.percona_xtradb_operator_test

import data.testing

test_no_namespace_is_every_namespace if {
	"list,update,watch perconaxtradbclusters.pxc.percona.com cluster-wide" in testing.needs({
		"image": "percona/percona-xtradb-cluster-operator:1.19.0",
		"env": testing.env({"WATCH_NAMESPACE": ""}),
	})
}
