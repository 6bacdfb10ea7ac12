resource "aws_eks_cluster" "main" { name = "main" }

resource "aws_eks_addon" "agent" {
  cluster_name = aws_eks_cluster.main.id
  addon_name   = "eks-pod-identity-agent"
}

module "ebs" {
  source    = "../modules/role"
  namespace = "kube-system"
  account   = "ebs-csi-controller-sa"
}

# expect warning cloud-identity: aws_eks_addon.ebs authenticates through Pod Identity, but can be created before the agent aws_eks_addon.agent
resource "aws_eks_addon" "ebs" {
  cluster_name = aws_eks_cluster.main.name
  addon_name   = "aws-ebs-csi-driver"
  depends_on   = [module.ebs]
}

resource "time_sleep" "settled" { depends_on = [aws_eks_addon.agent] }

resource "aws_eks_addon" "efs" {
  cluster_name = aws_eks_cluster.main.name
  addon_name   = "aws-efs-csi-driver"
  depends_on   = [time_sleep.settled]
  pod_identity_association {
    role_arn        = "arn:aws:iam::111122223333:role/efs"
    service_account = "efs-csi-controller-sa"
  }
}

# expect warning cloud-identity: aws_ecs_task_definition.bootstrap["hasty"] waits for coredns before it deploys, but not for eks-pod-identity-agent
# expect skipped missing-cloud-permission: aws_ecs_task_definition.bootstrap["hasty"] (container run): its AWS permissions were not checked, since the Terraform does not show its role
# expect skipped missing-cloud-permission: aws_ecs_task_definition.bootstrap["patient"] (container run): its AWS permissions were not checked, since the Terraform does not show its role
resource "aws_ecs_task_definition" "bootstrap" {
  for_each = { hasty = "coredns", patient = "coredns eks-pod-identity-agent" }
  container_definitions = jsonencode([{ name = "run", command = ["bash", "-c", <<-EOT
    for addon in ${each.value}; do aws eks wait addon-active --addon-name "$addon"; done
    helm upgrade --install platform ./platform
  EOT
  ] }])
}
