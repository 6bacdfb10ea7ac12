package lib.scopecheck.programs.aws_vpc_cni_init

program := {
	"name": "aws-vpc-cni-init",
	"images": ["amazon-k8s-cni-init"],
	"sidecar": true,
	"complete": true,
	"source": "https://github.com/aws/amazon-vpc-cni-k8s",
	"read": ["1.23.0"],
	"files": ["cmd/aws-vpc-cni-init"],
}

# It only installs plugins and sets up its node's kernel.
needs := [{"watch": []}]
