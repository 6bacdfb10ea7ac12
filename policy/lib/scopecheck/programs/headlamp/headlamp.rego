package lib.scopecheck.programs.headlamp

import data.lib.scopecheck.told

program := {
	"name": "headlamp",
	"images": ["headlamp-k8s/headlamp"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/headlamp",
	"read": ["0.45.0"],
	"files": ["backend/cmd/headlamp.go"],
}

# It asks with the token of whoever has signed in.
needs := [
	{"watch": []},
	{"unchecked": "it asks for its users with its own account", "if": told.on(["-unsafe-use-service-account-token"], false)},
	{"unchecked": "what its cluster inventory reads is not in the catalogue", "if": told.on(["-enable-cluster-inventory"], false)},
]
