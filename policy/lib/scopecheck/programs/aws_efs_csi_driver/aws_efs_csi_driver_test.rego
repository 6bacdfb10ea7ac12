package lib.scopecheck.programs.aws_efs_csi_driver_test

import data.testing

_needs(env) := testing.needs({"image": "public.ecr.aws/efs-csi-driver/amazon/aws-efs-csi-driver:v3.4.1", "env": env})

test_reads_the_node_that_it_is_told if {
	_needs([]) == set()
	_needs([{"name": "CSI_NODE_NAME", "value": "a"}]) == {"optional get nodes cluster-wide"}
}
