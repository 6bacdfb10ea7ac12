package lib.scopecheck.programs.rabbitmq_topology_operator_test

import data.testing

_locks(container) := count([line | some line in testing.needs(container); contains(line, "leases")]) > 0

test_the_election_became_a_choice_in_1_19 if {
	_locks({"image": "rabbitmqoperator/messaging-topology-operator:1.18.0"})
	not _locks({"image": "rabbitmqoperator/messaging-topology-operator:1.19.0"})
	_locks({"image": "rabbitmqoperator/messaging-topology-operator:1.19.0", "args": ["--leader-elect"]})
}
