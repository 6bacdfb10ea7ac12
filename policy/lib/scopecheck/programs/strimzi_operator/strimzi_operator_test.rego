package lib.scopecheck.programs.strimzi_operator_test

import data.testing

_operator := {"image": "quay.io/strimzi/operator:1.2.0", "args": ["/opt/strimzi/bin/cluster_operator_run.sh"]}

test_a_star_is_every_namespace if {
	testing.changes(_operator, {"env": testing.env({"STRIMZI_NAMESPACE": "*"})}) == set()
	"create,delete,list,watch pods cluster-wide" in testing.needs(_operator)
}

test_the_topic_operator_is_another_program if {
	testing.coverage(object.union(_operator, {"args": ["/opt/strimzi/bin/topic_operator_run.sh"]})) == "unknown"
}
