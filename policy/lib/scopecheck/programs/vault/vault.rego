package lib.scopecheck.programs.vault

import data.lib.scopecheck.told

program := {
	"name": "vault",
	"images": ["hashicorp/vault", "hashicorp/vault-enterprise", "openbao/openbao"],
	"commands": ["", "vault", "bao", "docker-entrypoint.sh"],
	"complete": true,
	"source": "https://github.com/hashicorp/vault",
	"read": [],
	"files": ["serviceregistration/kubernetes"],
}

# Left out: the auth method and the secrets engine for Kubernetes, which its users set up later.
needs := [
	{"watch": []},
	{"verbs": ["get", "patch"], "on": ["pods"], "name": told.unknown, "in": _home, "if": told.both(_serves, _registers), "why": "it labels its pod as active or standby"},
	{"unchecked": "its configuration is not among the mounted files", "if": told.both(told.both(_serves, told.has(["-config"])), count(told.files) == 0)},
]

_serves := "server" in told.words

_registers := regex.match(
	`(?m)^\s*service_registration\s+"kubernetes"|"service_registration"\s*:[\s{\[]*"kubernetes"`,
	concat("\n", [file.text | some file in told.files]),
)

_home := told.values(["$VAULT_K8S_NAMESPACE", "$BAO_K8S_NAMESPACE"], [told.namespace])
