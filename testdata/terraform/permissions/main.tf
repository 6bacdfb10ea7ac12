resource "aws_eks_cluster" "main" { name = "main" }

resource "aws_eks_addon" "agent" {
  cluster_name = aws_eks_cluster.main.name
  addon_name   = "eks-pod-identity-agent"
}

variable "unknown" {}

locals {
  all = { Effect = "Allow", Action = "route53:*", Resource = "*" }
}

module "dns" {
  source = "../modules/role"
  for_each = {
    wildcard    = [{ Effect = "Allow", Action = ["Route53:list*", "route53:Change?esourceRecordSets"], Resource = "*" }]
    read-only   = [{ Effect = "Allow", Action = "route53:List*", Resource = "*" }]
    not-action  = [{ Effect = "Allow", NotAction = "iam:*", Resource = "*" }]
    excepted    = [{ Effect = "Allow", NotAction = "route53:Change*", Resource = "*" }]
    denied      = [local.all, { Effect = "Deny", Action = "route53:Change*", Resource = "*" }]
    one-denied  = [local.all, { Effect = "Deny", Action = "route53:Change*", Resource = "arn:aws:route53:::hostedzone/Z1" }]
    scoped      = [merge(local.all, { Resource = "arn:aws:route53:::hostedzone/Z1" })]
    unreadable  = [var.unknown]
    managed     = []
    unknown-arn = []
  }
  account    = each.key
  statements = each.value
}

resource "aws_iam_role_policy_attachment" "managed" {
  for_each   = { managed = "AmazonRoute53FullAccess", unknown-arn = "NotYetInvented" }
  role       = module.dns[each.key].name
  policy_arn = "arn:aws:iam::aws:policy/${each.value}"
}

module "reader" {
  source     = "../modules/role"
  for_each   = toset(["secrets", "backup"])
  account    = each.key
  statements = [{ Effect = "Allow", Action = ["ssm:GetParameter", "s3:GetObject"], Resource = "*" }]
}
