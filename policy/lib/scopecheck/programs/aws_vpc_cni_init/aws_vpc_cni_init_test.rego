package lib.scopecheck.programs.aws_vpc_cni_init_test

import data.testing

test_asks_nothing if testing.needs({"image": "602401143452.dkr.ecr.us-west-2.amazonaws.com/amazon-k8s-cni-init:v1.23.0"}) == set()
