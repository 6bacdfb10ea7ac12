package lib.scopecheck.programs.rabbitmq_test

import data.testing

_node(text) := {"image": "rabbitmq:3.13.7", "files": [{"path": "/etc/rabbitmq/rabbitmq.conf", "text": text}]}

test_peer_discovery_asked_the_api_before_4_1 if {
	node := _node("cluster_formation.peer_discovery_backend  = k8s\n")

	testing.needs(node) == {"get endpoints named * in demo", "optional create events in demo"}
	testing.needs(object.union(node, {"image": "rabbitmq:4.1.3"})) == set()
}

test_a_comment_turns_nothing_on if testing.needs(_node("# cluster_formation.peer_discovery_backend = k8s\n")) == set()

test_an_unseen_configuration_is_not_vouched_for if testing.coverage({"image": "rabbitmq:3.13.7"}) == "partial"
