variable "name" {}
variable "size" {}

resource "terraform_data" "member" {
  count = var.size
  input = templatefile("${path.module}/member.tftpl", { team = var.name, number = count.index })
}

output "members" {
  value = terraform_data.member[*].input
}
