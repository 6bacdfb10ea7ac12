resource "aws_eks_cluster" "main" { name = "main" }

resource "aws_eks_addon" "agent" {
  cluster_name = aws_eks_cluster.main.name
  addon_name   = "eks-pod-identity-agent"
}

variable "unknown" {}

module "pod_identity" {
  source = "../modules/role"
  for_each = {
    right         = "demo"
    wrong-place   = "elsewhere"
    uplaoder      = "demo"
    external-dns  = "demo"
    made-later    = "demo"
    unknown-place = var.unknown
  }
  account   = each.key
  namespace = each.value
}

resource "aws_iam_role" "irsa" {
  for_each = {
    exact   = ["StringEquals", "demo:exact"]
    pattern = ["StringLike", "demo:*"]
    literal = ["StringEquals", "demo:*"]
    moved   = ["StringEquals", "kube-system:moved"]
    unknown = ["StringEquals", "${var.unknown}:unknown"]
  }
  name = each.key
  assume_role_policy = jsonencode({ Statement = [{
    Effect    = "Allow"
    Action    = "sts:AssumeRoleWithWebIdentity"
    Principal = { Federated = var.unknown }
    Condition = { (each.value[0]) = { "${var.unknown}:sub" = "system:serviceaccount:${each.value[1]}" } }
  }] })
}
