variable "unknown" {}

# expect failure invalid-script: terraform_data.unclosed: the script of provisioner local-exec does not parse in sh
resource "terraform_data" "unclosed" {
  provisioner "local-exec" {
    command = "if test -n '${var.unknown}'; then echo yes"
  }
}

# expect warning invalid-script: terraform_data.completed_later: the script of provisioner remote-exec does not parse in sh
resource "terraform_data" "completed_later" {
  provisioner "remote-exec" {
    inline = ["if true; then", var.unknown]
  }
}

# expect warning invalid-script: terraform_data.strict[0]: the script of provisioner local-exec uses `pipefail` under sh
resource "terraform_data" "strict" {
  count = 2
  provisioner "local-exec" {
    interpreter = count.index == 0 ? null : ["bash", "-c"]
    command     = "set -o pipefail; echo $${HOME} ${self.id}"
  }
}

resource "terraform_data" "no_shell" {
  provisioner "local-exec" {
    interpreter = ["python3", "-c"]
    command     = "if True: print(1)"
  }
}

# expect failure invalid-script: aws_ecs_task_definition.job: the script of container broken does not parse in bash
resource "aws_ecs_task_definition" "job" {
  container_definitions = jsonencode([
    { name = "broken", entryPoint = ["/bin/bash", "-c"], command = ["for x in a b; do echo $x"] },
    { name = "healthy", image = "alpine", command = ["sh", "-c", "set -o pipefail; true"] },
  ])
}
