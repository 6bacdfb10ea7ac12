# expect warning cloud-identity: var.unchecked_role_arn defaults to an empty role ARN, and nothing checks it before helm_release.app uses it
variable "unchecked_role_arn" { default = "" }

# expect warning cloud-identity: var.lenient_role_arn defaults to an empty role ARN, and nothing checks it before helm_release.app uses it
variable "lenient_role_arn" {
  default = ""
  validation { condition = var.lenient_role_arn == "" || startswith(var.lenient_role_arn, "arn:") }
}

variable "validated_role_arn" {
  default = ""
  validation { condition = length(var.validated_role_arn) > 0 }
}

variable "optional_role_arn" { default = "" }
variable "required_role_arn" {}
variable "unused_role_arn" { default = "" }
variable "key_arn" { default = "" }

# expect warning cloud-identity: aws_eks_pod_identity_association.app has an empty role_arn
resource "aws_eks_pod_identity_association" "app" {
  role_arn = var.key_arn
}

resource "helm_release" "app" {
  chart = "oci://registry.example/app"
  values = [
    var.unchecked_role_arn, var.lenient_role_arn, var.validated_role_arn, var.required_role_arn, var.key_arn,
    var.optional_role_arn != "" ? var.optional_role_arn : "none",
  ]
}
