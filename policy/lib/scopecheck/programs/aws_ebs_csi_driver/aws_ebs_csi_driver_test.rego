package lib.scopecheck.programs.aws_ebs_csi_driver_test

import data.testing

_needs(mode) := testing.needs({"image": "public.ecr.aws/ebs-csi-driver/aws-ebs-csi-driver:v1.64.0", "args": [mode]})

test_only_the_controller_asks_nothing if {
	_needs("controller") == set()
	"optional patch nodes cluster-wide" in _needs("node")
	"list,patch,watch nodes cluster-wide" in _needs("metadataLabeler")
}
