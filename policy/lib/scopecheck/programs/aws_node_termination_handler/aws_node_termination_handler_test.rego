package lib.scopecheck.programs.aws_node_termination_handler_test

import data.testing

test_a_cordon_alone_touches_no_pod if {
	testing.needs({
		"image": "public.ecr.aws/aws-ec2/aws-node-termination-handler:v1.25.6",
		"env": [{"name": "CORDON_ONLY", "value": "true"}],
	}) == {"get,list,patch nodes cluster-wide"}
}
