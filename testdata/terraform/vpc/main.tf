resource "aws_eks_cluster" "main" { name = "main" }

resource "aws_eks_addon" "agent" {
  cluster_name = aws_eks_cluster.main.name
  addon_name   = "eks-pod-identity-agent"
}

module "controller" {
  source   = "../modules/role"
  for_each = toset(["untold", "told"])
  account  = each.key
}

resource "aws_eks_node_group" "system" {
  cluster_name = aws_eks_cluster.main.name
  ami_type     = "AL2023_x86_64_STANDARD"
  scaling_config { max_size = 2 }
}
