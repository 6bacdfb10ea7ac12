package lib.scopecheck.programs.reflector

program := {
	"name": "reflector",
	"images": ["emberstack/kubernetes-reflector"],
	"complete": true,
	"source": "https://github.com/emberstack/kubernetes-reflector",
	"read": ["6.1.47", "10.0.63"],
	"files": ["src/ES.Kubernetes.Reflector/Mirroring", "src/ES.Kubernetes.Reflector/Watchers"],
}

needs := [
	{"verbs": ["watch"], "on": ["configmaps", "secrets", "namespaces"], "in": [], "why": "it waits for sources and namespaces"},
	{"verbs": ["get", "list", "create", "patch", "delete"], "on": ["configmaps", "secrets"], "in": [], "why": "it keeps the copies"},
]
