variable "anything" {}

resource "aws_eks_cluster" "main" {}

# expect warning ineffective-statement: aws_iam_policy.scoped: statement List limits ec2:DescribeSubnets and eks:ListClusters to a resource, which leaves them without effect
resource "aws_iam_policy" "scoped" {
  policy = jsonencode({ Statement = [{
    Sid      = "List"
    Effect   = "Allow"
    Action   = ["eks:DescribeCluster", "eks:ListClusters", "ec2:DescribeSubnets"]
    Resource = aws_eks_cluster.main.arn
  }] })
}

# expect warning ineffective-statement: aws_iam_role_policy.misspelt: a statement names ec2:Descirbe*, which is no IAM action
# expect warning ineffective-statement: aws_iam_role_policy.misspelt: a statement names s3:GetObjects, which is no IAM action
# expect warning ineffective-statement: aws_iam_role_policy.misspelt: a statement names secretmanager:GetSecretValue, which is no IAM action
resource "aws_iam_role_policy" "misspelt" {
  role   = "elsewhere"
  policy = <<-EOT
    {"Statement": {"Effect": "Allow", "Resource": "${var.anything}",
      "Action": ["s3:GetObjects", "ec2:Descirbe*", "secretmanager:GetSecretValue"]}}
  EOT
}

data "aws_iam_policy_document" "healthy" {
  statement {
    actions   = ["EKS:listclusters", "brandnewservice:DoIt", "acm:View*", "s3:${var.anything}", "*"]
    resources = ["*"]
  }
  statement {
    actions   = ["eks:List*", "eks:ListClusters"]
    resources = [aws_eks_cluster.main.arn]
  }
}

resource "aws_iam_policy" "healthy" {
  policy = data.aws_iam_policy_document.healthy.json
}

resource "aws_iam_policy" "may_be_a_wildcard" {
  policy = jsonencode({ Statement = [
    { Effect = "Allow", Action = "eks:ListClusters", Resource = var.anything },
    { Effect = "Allow", Action = "logs:DescribeLogGroups", Resource = "arn:aws:logs:*:*:*" },
  ] })
}

resource "aws_iam_policy" "switched_off" {
  count  = 0
  policy = aws_iam_policy.scoped.policy
}
