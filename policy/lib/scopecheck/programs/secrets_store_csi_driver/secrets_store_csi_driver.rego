package lib.scopecheck.programs.secrets_store_csi_driver

import data.lib.scopecheck.told

program := {
	"name": "secrets-store-csi-driver",
	"images": ["csi-secrets-store/driver", "kubernetes-csi/secrets-store/driver"],
	"complete": true,
	"source": "https://github.com/kubernetes-sigs/secrets-store-csi-driver",
	"read": ["1.1.0", "1.5.0", "1.6.0"],
	"files": ["cmd/secrets-store-csi-driver/main.go", "controllers", "pkg/secrets-store", "pkg/k8s", "pkg/rotation"],
}

# Left out: the Secrets that only some SecretProviderClasses ask it to keep.
needs := [object.union({"in": [], "why": "it mounts secrets into pods"}, row) | some row in [
	{"watch": ["pods", "secretproviderclasses.secrets-store.csi.x-k8s.io"]},
	{"verbs": ["get", "list", "watch", "create", "update"], "on": ["secretproviderclasspodstatuses.secrets-store.csi.x-k8s.io"]},
	{"watch": ["csidrivers.storage.k8s.io"], "name": told.value(["--drivername"], "secrets-store.csi.k8s.io"), "before": "1.6.0", "why": "it reads which tokens to ask for"},
	{"watch": ["secrets"], "before": "1.6.0", "if": told.on(["--enable-secret-rotation"], false), "optional": true, "why": "it reads the credentials for a rotation"},
	{"events": "", "why": "it records events"},
]]
