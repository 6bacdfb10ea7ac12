# METADATA
# description: |
#   What some programs ask of AWS. A row has actions and why, and may have optional and if, as in the catalogue
#   of Kubernetes needs. Required are only the calls without which the program does nothing of its job.
package lib.scopecheck.platform.aws.programs

import data.lib.scopecheck.k8s
import data.lib.scopecheck.k8s.images
import data.lib.scopecheck.needs.containers
import data.lib.scopecheck.told

# METADATA
# description: Each program's images, the account that its chart or add-on gives it, and the rows that always apply.
catalogue := {
	# github.com/aws/karpenter-provider-aws 1.0.0 and 1.14.0: the policy in cloudformation.yaml, and pkg/controllers
	"Karpenter": {"images": {"karpenter/controller"}, "account": "karpenter", "rows": [
		{"actions": ["ec2:DescribeInstanceTypes", "ec2:DescribeInstanceTypeOfferings", "ec2:DescribeImages", "ec2:DescribeSubnets", "ec2:DescribeSecurityGroups"], "why": "it resolves an EC2NodeClass"},
		{"actions": ["ec2:CreateFleet", "ec2:RunInstances", "ec2:CreateLaunchTemplate", "ec2:DescribeLaunchTemplates", "ec2:CreateTags", "iam:PassRole"], "why": "it launches nodes"},
		{"actions": ["ec2:DescribeInstances", "ec2:TerminateInstances"], "why": "it tracks and removes nodes"},
		{"actions": ["ec2:DeleteLaunchTemplate"], "why": "it removes launch templates that are no longer used", "optional": true},
		{"actions": ["pricing:GetProducts", "ec2:DescribeSpotPriceHistory"], "why": "it keeps prices up to date", "optional": true},
	]},
	# github.com/kubernetes-sigs/aws-load-balancer-controller 3.5.0: docs/deploy/installation.md
	"the load balancer controller": {"images": {"aws-load-balancer-controller"}, "account": "aws-load-balancer-controller", "rows": [
		{"actions": ["elasticloadbalancing:DescribeTargetGroups", "elasticloadbalancing:DescribeTargetHealth", "elasticloadbalancing:RegisterTargets", "elasticloadbalancing:DeregisterTargets"], "why": "it keeps target groups in step with pods"},
		{"actions": ["ec2:DescribeVpcs", "ec2:DescribeSecurityGroups", "ec2:DescribeInstances"], "why": "it looks up the network of its targets"},
	]},
	# github.com/kubernetes-sigs/external-dns: provider/aws/aws.go and docs/tutorials/aws.md
	"external-dns": {"images": {"external-dns"}, "account": "external-dns", "rows": [
		{"actions": ["route53:ListHostedZones", "route53:ListResourceRecordSets"], "why": "it reads the hosted zones"},
		{"actions": ["route53:ChangeResourceRecordSets"], "why": "it writes records"},
	]},
	# github.com/kubernetes-sigs/aws-ebs-csi-driver 1.64.0: docs/example-iam-policy.json
	"the EBS CSI driver": {"images": {"aws-ebs-csi-driver"}, "account": "ebs-csi-controller-sa", "rows": [
		{"actions": ["ec2:CreateVolume", "ec2:CreateTags", "ec2:DeleteVolume", "ec2:DescribeVolumes"], "why": "it provisions volumes"},
		{"actions": ["ec2:AttachVolume", "ec2:DetachVolume", "ec2:DescribeInstances"], "why": "it attaches volumes to nodes"},
		{"actions": ["ec2:ModifyVolume", "ec2:DescribeVolumesModifications"], "why": "it resizes volumes", "optional": true},
	]},
	# github.com/external-secrets/external-secrets: the providers secretsmanager and parameterstore
	"external-secrets": {"images": {"external-secrets"}, "account": "external-secrets", "rows": []},
}

# METADATA
# description: The programs in a workload that call AWS as its account, each with name, view (what it is told) and rows.
of(workload) := [{"name": name, "view": view, "rows": rows} |
	some container in workload.pod.containers
	some name, entry in catalogue
	count(images.path_ends(container.image) & entry.images) > 0
	view := containers.view(workload, container)

	# regal ignore:pointless-reassignment
	release := _in_release # read here, since "with" hides the release from the next line
	configured := _configured(name, entry.rows, release) with input as view
	rows := [row | some row in configured; object.get(row, "if", true) == true]
	count(rows) > 0
]

_configured("Karpenter", rows, release) := array.concat(rows, [
	{"actions": ["eks:DescribeCluster"], "if": told.value(["--cluster-endpoint", "$CLUSTER_ENDPOINT"], "") == "", "why": "it discovers the cluster's endpoint"},
	{"actions": ["sqs:GetQueueUrl", "sqs:ReceiveMessage", "sqs:DeleteMessage"], "if": _given(["--interruption-queue", "$INTERRUPTION_QUEUE"]), "why": "it reads the interruption queue"},
	{"actions": ["ssm:GetParameter"], "if": release.image_alias, "why": "an EC2NodeClass selects its image by alias"},
	{"actions": ["iam:GetInstanceProfile", "iam:CreateInstanceProfile", "iam:TagInstanceProfile", "iam:AddRoleToInstanceProfile"], "if": release.node_role, "why": "an EC2NodeClass names a role, for which it makes an instance profile"},
])

_configured("the load balancer controller", rows, release) := array.concat(rows, [
	{"actions": ["elasticloadbalancing:CreateLoadBalancer", "elasticloadbalancing:DescribeLoadBalancers", "elasticloadbalancing:CreateTargetGroup", "elasticloadbalancing:CreateListener", "elasticloadbalancing:DescribeListeners", "elasticloadbalancing:AddTags", "ec2:DescribeSubnets"], "if": release.load_balancer, "why": "an Ingress or a Service asks for a load balancer"},
])

_configured("external-dns", rows, _) := [row |
	told.value(["--provider", "$EXTERNAL_DNS_PROVIDER"], "") == "aws"
	not told.has(["--aws-assume-role", "$EXTERNAL_DNS_AWS_ASSUME_ROLE", "--aws-profile", "--dry-run"])
	some row in array.concat(rows, [{"actions": ["route53:ListTagsForResources"], "if": _given(["--aws-zone-tags"]), "why": "it filters zones by tag", "optional": true}])
]

_configured("the EBS CSI driver", rows, _) := [row | count({"node", "pre-stop-hook", "metadataLabeler"} & {word | some word in told.words}) == 0; some row in rows]

_configured("external-secrets", _, release) := [row |
	count({"webhook", "certcontroller"} & {word | some word in told.words}) == 0
	not told.has(["--controller-class", "--namespace"])
	some row in [
		{"actions": ["secretsmanager:GetSecretValue"], "if": "SecretsManager" in release.secret_services, "why": "an ExternalSecret reads from Secrets Manager"},
		{"actions": ["ssm:GetParameter"], "if": "ParameterStore" in release.secret_services, "why": "an ExternalSecret reads from Parameter Store"},
	]
]

_given(keys) := told.pick(told.value(keys, "") in {"", told.unknown}, false, true)

# What the release's other objects ask of these programs.
_in_release := {
	"image_alias": count([class | some class in k8s.of_kind("EC2NodeClass"); some term in class.body.spec.amiSelectorTerms; term.alias]) > 0,
	"node_role": count([class | some class in k8s.of_kind("EC2NodeClass"); count(class.body.spec.role) > 0]) > 0,
	"load_balancer": count([asker | some asker in k8s.objects; _asks_for_load_balancer(asker)]) > 0,
	"secret_services": {provider.service |
		some secret in k8s.of_kind("ExternalSecret")
		count(secret.body.spec.data) > 0
		provider := _store(secret).body.spec.provider.aws

		# With any of these, the store has an identity of its own.
		count(object.keys(provider) & {"auth", "role", "additionalRoles"}) == 0
	},
}

_asks_for_load_balancer(asker) if {
	asker.kind == "Ingress"
	asker.body.spec.ingressClassName == "alb"
}

_asks_for_load_balancer(asker) if k8s.annotation(asker, "service.beta.kubernetes.io/aws-load-balancer-type") in {"external", "nlb-ip"}

_store(secret) := [store |
	reference := secret.body.spec.secretStoreRef
	some store in k8s.of_kind(object.get(reference, "kind", "SecretStore"))
	store.name == reference.name
	true in {store.kind == "ClusterSecretStore", store.namespace == secret.namespace}
][0]
