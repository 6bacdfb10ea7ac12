package lib.scopecheck.programs.secrets_store_csi_driver

import data.lib.scopecheck.told

program := {
	"name": "secrets-store-csi-driver",
	"images": ["csi-secrets-store/driver", "secrets-store-csi/driver"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/secrets-store-csi-driver",
	"read": ["1.4.0", "1.6.0"],
	"files": ["cmd/secrets-store-csi-driver/main.go", "controllers", "pkg/secrets-store/utils.go"],
}

# Left out: the Secrets that only a class with secretObjects has it write.
needs := [
	{"watch": ["pods", "secretproviderclasses.secrets-store.csi.x-k8s.io"], "in": [], "why": "it mounts what a pod's class names"},
	{"verbs": ["list", "watch", "create", "update"], "on": ["secretproviderclasspodstatuses.secrets-store.csi.x-k8s.io"], "in": [], "why": "it records what it mounted"},
	{"watch": ["secrets"], "in": [], "before": "1.6.0", "if": told.on(["--enable-secret-rotation"], false), "optional": true, "why": "rotation reads each volume's credentials"},
	{"events": "", "in": []},
]
