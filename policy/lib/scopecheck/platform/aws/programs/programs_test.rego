package lib.scopecheck.platform.aws.programs_test

import data.lib.scopecheck.k8s.workloads
import data.lib.scopecheck.platform.aws.programs
import data.testing

_reasons(container, others) := {row.why | some program in found; some row in program.rows} if {
	found := programs.of(workloads.list[0]) with input as testing.release(array.concat([testing.deployment("app", container)], others))
}

_karpenter := {"image": "public.ecr.aws/karpenter/controller:1.14.0"}

test_karpenter_follows_its_settings if {
	configured := object.union(_karpenter, {"env": [{"name": "INTERRUPTION_QUEUE", "value": "q"}, {"name": "CLUSTER_ENDPOINT", "value": "https://c"}]})
	_reasons(configured, []) - _reasons(_karpenter, []) == {"it reads the interruption queue"}
	_reasons(_karpenter, []) - _reasons(configured, []) == {"it discovers the cluster's endpoint"}
}

test_karpenter_follows_its_node_classes if {
	class := {"apiVersion": "karpenter.k8s.aws/v1", "kind": "EC2NodeClass", "metadata": {"name": "a"}, "spec": {"role": "node", "amiSelectorTerms": [{"alias": "al2023@v1"}]}}
	_reasons(_karpenter, [class]) - _reasons(_karpenter, []) == {
		"an EC2NodeClass selects its image by alias",
		"an EC2NodeClass names a role, for which it makes an instance profile",
	}
}

test_only_an_ingress_of_its_class_needs_a_load_balancer if {
	controller := {"image": "public.ecr.aws/eks/aws-load-balancer-controller:v3.5.0"}
	ingress := {"apiVersion": "networking.k8s.io/v1", "kind": "Ingress", "metadata": {"name": "a"}}
	ours := _reasons(controller, [object.union(ingress, {"spec": {"ingressClassName": "alb"}})])
	ours - _reasons(controller, [object.union(ingress, {"spec": {"ingressClassName": "nginx"}})]) == {"an Ingress or a Service asks for a load balancer"}
}

test_some_modes_need_nothing if {
	_reasons({"image": "aws-ebs-csi-driver", "args": ["controller"]}, []) != set()
	_reasons({"image": "aws-ebs-csi-driver", "args": ["node"]}, []) == set()
	_reasons({"image": "external-dns", "args": ["--provider=aws", "--aws-assume-role=arn"]}, []) == set()
	_reasons({"image": "external-secrets"}, []) == set()
}
