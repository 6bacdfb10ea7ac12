resource "aws_iam_role" "task" {
  name                 = "task"
  permissions_boundary = aws_iam_policy.boundary.arn
  inline_policy {
    policy = jsonencode({ Statement = { Effect = "Allow", Action = ["eks:DescribeCluster", "ssm:*"], Resource = "*" } })
  }
}

resource "aws_iam_policy" "boundary" {
  policy = jsonencode({ Statement = { Effect = "Allow", NotAction = "ssm:Put*", Resource = "*" } })
}

resource "aws_sqs_queue_policy" "lets_the_task_in" {
  policy = jsonencode({ Statement = { Effect = "Allow", Principal = { AWS = aws_iam_role.task.arn }, Action = "sqs:SendMessage" } })
}

# expect failure missing-cloud-permission: aws_ecs_task_definition.setup (container run) cannot call eks:DescribeAddon and ssm:PutParameter as aws_iam_role.task
# expect skipped missing-cloud-permission: aws_ecs_task_definition.setup (container run): not checked whether it can call sqs:SendMessage, since a resource's own policy may allow it
# expect skipped missing-cloud-permission: aws_ecs_task_definition.setup (container run): what `aws ec2 invent` needs is not known
resource "aws_ecs_task_definition" "setup" {
  task_role_arn = aws_iam_role.task.arn
  container_definitions = jsonencode([{ name = "run", entryPoint = ["/bin/bash", "-c"], command = [<<-EOT
    aws sts get-caller-identity
    aws eks update-kubeconfig --name main
    aws eks wait addon-active --addon-name coredns
    aws ssm get-parameter --name a
    aws ssm put-parameter --name b
    aws sqs send-message
    aws ec2 invent
  EOT
  ] }])
}
