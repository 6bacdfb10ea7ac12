package lib.scopecheck.programs.aws_vpc_cni_test

import data.testing

_needs(env) := testing.needs({"image": "602401143452.dkr.ecr.us-west-2.amazonaws.com/amazon-k8s-cni:v1.23.0", "env": env})

test_annotating_patches_pods if _needs([{"name": "ANNOTATE_POD_IP", "value": "true"}]) - _needs([]) == {"patch pods cluster-wide"}
