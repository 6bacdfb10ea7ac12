package lib.scopecheck.programs.eks_pod_identity_agent_test

import data.testing

test_asks_nothing if testing.needs({"image": "602401143452.dkr.ecr.us-west-2.amazonaws.com/eks/eks-pod-identity-agent:v0.1.37"}) == set()
