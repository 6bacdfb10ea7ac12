variable "conditions" {}

locals {
  send = { Effect = "Allow", Principal = { Service = "events.amazonaws.com" }, Action = "sqs:SendMessage", Resource = "*" }
}

# expect warning open-resource-policy: aws_sqs_queue_policy.queue["open"]: a statement allows events.amazonaws.com to sqs:SendMessage on behalf of any account
# expect warning open-resource-policy: aws_sqs_queue_policy.queue["only_tls"]: a statement allows events.amazonaws.com to sqs:SendMessage on behalf of any account
resource "aws_sqs_queue_policy" "queue" {
  for_each = {
    open     = {}
    only_tls = { Bool = { "aws:SecureTransport" = "true" } }
    account  = { StringEquals = { "AWS:SourceAccount" = "111122223333" } }
    unknown  = var.conditions
  }
  policy = jsonencode({ Statement = [merge(local.send, { Condition = each.value })] })
}

resource "aws_sqs_queue_policy" "denies_strangers" {
  policy = jsonencode({ Statement = [local.send, {
    Effect = "Deny", Principal = "*", Action = "sqs:*", Resource = "*", Condition = { StringNotEquals = { "aws:SourceOrgID" = "o-1" } }
  }] })
}

resource "aws_sns_topic_policy" "cannot_have_a_condition" {
  policy = jsonencode({ Statement = [merge(local.send, { Action = "sns:Publish" })] })
}

resource "aws_iam_role" "trust_is_no_resource_policy" {
  assume_role_policy = jsonencode({ Statement = [merge(local.send, { Action = "sts:AssumeRole" })] })
}

# expect warning open-resource-policy: aws_lambda_permission.invoke[0]: a statement allows s3.amazonaws.com to lambda:InvokeFunction on behalf of any account
resource "aws_lambda_permission" "invoke" {
  count      = 2
  action     = "lambda:InvokeFunction"
  principal  = "s3.amazonaws.com"
  source_arn = count.index == 0 ? null : "arn:aws:s3:::uploads"
}
