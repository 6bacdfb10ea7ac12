package lib.scopecheck.programs.percona_mongodb_operator_test

import data.testing

test_its_own_namespace_joins_those_that_it_watches if {
	needs := testing.needs({"image": "percona/percona-server-mongodb-operator:1.22.0", "env": testing.env({"WATCH_NAMESPACE": "shop"})})

	{line | some line in needs; contains(line, "exec")} == {"create pods/exec in demo", "create pods/exec in shop"}
}
