package lib.scopecheck.programs.eks_pod_identity_agent

program := {
	"name": "eks-pod-identity-agent",
	"images": ["eks-pod-identity-agent"],
	"complete": true,
	"source": "https://github.com/aws/eks-pod-identity-agent",
	"read": ["0.1.37"],
	"files": ["cmd", "pkg"],
}

# It has no client for the API server, and hands each pod's token to AWS.
needs := [{"watch": []}]
