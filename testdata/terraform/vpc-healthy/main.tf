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

resource "aws_launch_template" "system" {
  metadata_options { http_put_response_hop_limit = 2 }
}

resource "aws_eks_node_group" "system" {
  cluster_name = aws_eks_cluster.main.name
  launch_template { id = aws_launch_template.system.id }
  scaling_config { max_size = 2 }
}
