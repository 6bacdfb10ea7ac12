package lib.scopecheck.programs.vault_csi_provider

import data.lib.scopecheck.told

program := {
	"name": "vault-csi-provider",
	"images": ["hashicorp/vault-csi-provider"],
	"complete": true,
	"source": "https://github.com/hashicorp/vault-csi-provider",
	"read": ["0.1.0", "1.0.0", "1.3.0", "1.7.4"],
	"files": ["main.go", "internal/auth", "internal/hmac"],
}

needs := [
	{
		"verbs": ["create"], "on": ["serviceaccounts/token"], "in": [], "optional": true,
		"why": "it logs in to Vault as the pod that mounts a secret, unless the driver hands it a token",
	},
	{"verbs": ["create"], "on": ["secrets"], "since": "1.3.0", "optional": true, "why": _versions},
	{
		"verbs": ["get"], "on": ["secrets"], "name": told.value(["--hmac-secret-name"], "vault-csi-provider-hmac-key"),
		"since": "1.3.0", "optional": true, "why": _versions,
	},
]

_versions := "it keeps a key with which it versions secrets"
