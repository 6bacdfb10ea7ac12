# Auto Mode has the agent built in, and a module that is not read may install it.
resource "aws_eks_cluster" "auto" {
  name = "auto"
  compute_config { enabled = true }
}

resource "aws_eks_cluster" "extended" { name = "extended" }

module "addons" {
  source       = "example/addons/aws"
  cluster_name = aws_eks_cluster.extended.name
}

module "app" {
  source   = "../modules/role"
  for_each = toset(["auto", "extended"])
  cluster  = each.key
  account  = "app"
}
