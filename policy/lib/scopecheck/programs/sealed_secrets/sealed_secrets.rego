package lib.scopecheck.programs.sealed_secrets

import data.lib.scopecheck.told

program := {
	"name": "sealed-secrets",
	"images": ["sealed-secrets-controller", "bitnami/sealed-secrets"],
	"complete": true,
	"source": "https://github.com/bitnami-labs/sealed-secrets",
	"read": ["0.12.0", "0.13.0", "0.17.0", "0.18.0", "0.19.0", "0.20.0", "0.31.0", "0.36.6"],
	"files": ["cmd/controller/main.go", "pkg/controller/main.go", "pkg/controller/controller.go"],
}

needs := [
	{"verbs": ["list", "create"], "on": ["secrets"], "in": _home, "why": "it keeps its sealing keys in Secrets"},
	{
		"verbs": ["get"], "on": ["secrets"], "name": told.value(["--key-prefix", "$SEALED_SECRETS_KEY_PREFIX"], "sealed-secrets-key"), "in": _home,
		"why": "it looks for an old sealing key and exits when that is refused",
	},
	{
		"watch": ["secrets"], "in": _home, "if": told.on(["--watch-for-secrets", "$SEALED_SECRETS_WATCH_FOR_SECRETS"], false),
		"why": "--watch-for-secrets makes it follow keys made elsewhere",
	},
	{"watch": ["sealedsecrets.bitnami.com"], "in": _watched, "why": "it unseals SealedSecrets"},
	{"verbs": ["get", "create", "update"], "on": ["secrets"], "in": _watched, "why": "it writes what it unseals"},
	{"watch": ["secrets"], "in": _watched, "since": "0.19.0", "if": _recreates, "why": "it makes deleted Secrets again"},
	{
		"verbs": ["get"], "on": ["sealedsecrets.bitnami.com"], "in": _watched, "since": "0.19.0", "if": _recreates, "optional": true,
		"why": "it makes deleted Secrets again",
	},
	{
		"verbs": ["delete"], "on": ["secrets"], "in": _watched, "optional": true,
		"if": told.on(["--old-gc-behavior", "--old-gc-behaviour", "$SEALED_SECRETS_OLD_GC_BEHAVIOR", "$SEALED_SECRETS_OLD_GC_BEHAVIOUR"], false),
		"why": "--old-gc-behavior makes it delete a Secret with its SealedSecret",
	},
	{
		"verbs": ["get"], "on": ["namespaces"], "names": _additional, "if": _additional != [],
		"why": "it checks each of --additional-namespaces and exits when that is refused",
	},
	{
		"verbs": ["update"], "on": ["sealedsecrets.bitnami.com/status"], "in": _watched, "since": "0.17.0",
		"if": told.on(["--update-status", "$SEALED_SECRETS_UPDATE_STATUS"], true), "optional": true,
		"why": "it reports whether a secret was unsealed",
	},
	{"events": "", "in": _watched},
	{
		"watch": ["sealedsecrets.bitnami.com"], "in": _home, "if": _additional != [], "optional": true,
		"why": "it watches its own namespace beside --additional-namespaces",
	},
]

_recreates := told.on(["--skip-recreate", "$SEALED_SECRETS_SKIP_RECREATE"], false) == false

_home := told.values(["$POD_NAMESPACE"], [told.namespace])

_additional := told.values(["--additional-namespaces", "$SEALED_SECRETS_ADDITIONAL_NAMESPACES"], [])

_watched := _additional if _additional != []

else := told.pick(told.on(["--all-namespaces", "$SEALED_SECRETS_ALL_NAMESPACES"], true), [], _home)
