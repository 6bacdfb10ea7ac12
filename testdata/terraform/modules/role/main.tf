# A role for Pod Identity with one policy, and its association.
variable "cluster" { default = "main" }
variable "namespace" { default = "demo" }
variable "account" {}
variable "statements" { default = [{ Effect = "Allow", Action = "*", Resource = "*" }] }

resource "aws_iam_role" "this" {
  name_prefix = var.account
  assume_role_policy = jsonencode({ Statement = {
    Effect = "Allow", Principal = { Service = "pods.eks.amazonaws.com" }, Action = ["sts:AssumeRole", "sts:TagSession"]
  } })
}

resource "aws_iam_policy" "this" {
  policy = jsonencode({ Statement = var.statements })
}

resource "aws_iam_role_policy_attachment" "this" {
  role       = aws_iam_role.this.name
  policy_arn = aws_iam_policy.this.arn
}

resource "aws_eks_pod_identity_association" "this" {
  cluster_name    = var.cluster
  namespace       = var.namespace
  service_account = var.account
  role_arn        = aws_iam_role.this.arn
}

output "name" { value = aws_iam_role.this.name }
