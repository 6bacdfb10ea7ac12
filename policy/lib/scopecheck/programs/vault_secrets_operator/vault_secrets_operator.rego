package lib.scopecheck.programs.vault_secrets_operator

import data.lib.scopecheck.told

program := {
	"name": "vault-secrets-operator",
	"images": ["hashicorp/vault-secrets-operator"],
	"complete": true,
	"source": "https://github.com/hashicorp/vault-secrets-operator",
	"read": ["0.1.0", "0.3.0", "0.5.0", "0.8.0", "1.0.0", "1.4.1"],
	"files": ["main.go", "controllers", "helpers", "utils/utils.go"],
}

needs := [{"verbs": ["get", "create", "patch"], "on": [_definitions], "why": "it upgrades its definitions"}] if {
	told.command == "upgrade-crds"
} else := [{"verbs": ["list", "update"], "on": _own(_first_kinds, ""), "in": [], "optional": true, "why": "it removes its finalizers"}] if {
	told.on(["--uninstall"], false)
} else := _operating

_operating := [
	{"watch": _own(_first_kinds, ""), "in": [], "why": "it reconciles its own kinds"},
	{
		"verbs": ["update"], "on": array.concat(_own(_first_kinds, ""), _own(_first_kinds, "/status")), "in": [],
		"why": "it sets their finalizers and status",
	},
	{"watch": _own(["hcpauths", "hcpvaultsecretsapps"], ""), "in": [], "since": "0.3.0", "why": "it reconciles its own kinds"},
	{"watch": _own(["secrettransformations"], ""), "in": [], "since": "0.5.0", "why": "it reconciles its own kinds"},
	{"watch": _own(["vaultauthglobals"], ""), "in": [], "since": "0.8.0", "why": "it reconciles its own kinds"},
	{"watch": _own(["csisecrets"], ""), "in": [], "since": "1.0.0", "why": "it reconciles its own kinds"},
	{"verbs": ["get", "list", "watch", "create", "update"], "on": ["secrets"], "in": [], "why": "it keeps Secrets in step with Vault"},
	{"verbs": ["create"], "on": ["serviceaccounts/token"], "in": [], "optional": true, "why": "it logs in to Vault as an account"},
	{
		"watch": ["serviceaccounts", "configmaps"], "in": [], "optional": true,
		"why": "it reads accounts and its own settings through its cache",
	},
	{"lock": "leases", "name": "b0d477c0.hashicorp.com", "if": told.on(["--leader-elect"], true)},
	{"events": "", "in": []},
]

_own(kinds, part) := [concat("", [kind, ".secrets.hashicorp.com", part]) | some kind in kinds]

_first_kinds := ["vaultauths", "vaultconnections", "vaultdynamicsecrets", "vaultpkisecrets", "vaultstaticsecrets"]

_definitions := "customresourcedefinitions.apiextensions.k8s.io"
