resource "aws_eks_cluster" "main" { name = "main" }

# expect failure cloud-identity: module.app.aws_eks_pod_identity_association.this uses Pod Identity, but aws_eks_cluster.main does not have the add-on eks-pod-identity-agent
module "app" {
  source  = "../modules/role"
  account = "app"
}

module "on_a_cluster_made_elsewhere" {
  source  = "../modules/role"
  cluster = "other"
  account = "app"
}

# expect failure cloud-identity: aws_eks_addon.ebs runs the EBS CSI driver, which calls AWS, but has no role
resource "aws_eks_addon" "ebs" {
  cluster_name = aws_eks_cluster.main.name
  addon_name   = "aws-ebs-csi-driver"
}

resource "aws_iam_role" "untagged" {
  assume_role_policy = jsonencode({ Statement = { Effect = "Allow", Principal = { Service = "pods.eks.amazonaws.com" }, Action = "sts:AssumeRole" } })
}

# expect failure cloud-identity: aws_eks_pod_identity_association.untagged gives aws_iam_role.untagged to pods, but its trust policy does not allow pods.eks.amazonaws.com to sts:TagSession
resource "aws_eks_pod_identity_association" "untagged" {
  cluster_name    = "other"
  namespace       = "demo"
  service_account = "untagged"
  role_arn        = aws_iam_role.untagged.arn
}

# expect warning missing-cloud-permission: external-dns, going by the name of its account, cannot call route53:ChangeResourceRecordSets as module.dns.aws_iam_role.this
module "dns" {
  source     = "../modules/role"
  cluster    = "other"
  account    = "external-dns"
  statements = [{ Effect = "Allow", Action = "route53:List*", Resource = "*" }]
}
