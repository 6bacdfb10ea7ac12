package lib.scopecheck.programs.aws_network_policy_agent_test

import data.testing

_needs(args) := testing.needs({"image": "602401143452.dkr.ecr.us-west-2.amazonaws.com/amazon/aws-network-policy-agent:v1.2.0", "args": args})

test_asks_only_when_it_enforces if {
	_needs([]) == set()
	_needs(["--enable-network-policy=true"]) == {"list,watch policyendpoints.networking.k8s.aws cluster-wide"}
}
