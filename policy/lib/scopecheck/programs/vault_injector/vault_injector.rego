package lib.scopecheck.programs.vault_injector

import data.lib.scopecheck.told

program := {
	"name": "vault-agent-injector",
	"images": ["hashicorp/vault-k8s"],
	"complete": true,
	"source": "https://github.com/hashicorp/vault-k8s",
	"read": ["0.6.0", "0.7.0", "0.13.0", "0.16.0", "1.7.6"],
	"files": ["subcommand/injector/command.go", "leader/leader.go", "helper/cert/source_gen.go"],
}

needs := array.flatten([_publishing, [row | _elects; some row in array.concat(_sharing, _leader_for_life)]])

_publishing := [
	{"watch": [], "if": _webhook == ""},
	{"verbs": ["patch"], "on": [_webhooks], "name": _webhook, "if": _webhook != "", "why": "it publishes its CA in its webhook"},
	{
		"verbs": ["get"], "on": [_webhooks], "name": _webhook, "if": _webhook != "", "since": "0.13.0", "optional": true,
		"why": "it compares the published CA with its own",
	},
	{"watch": [_webhooks], "if": _webhook != "", "since": "0.16.0", "why": "it notices when its webhook loses the CA"},
]

_sharing := [
	{"watch": ["secrets"], "since": "0.7.0", "why": "its replicas share a certificate"},
	{"verbs": ["create"], "on": ["secrets"], "since": "0.7.0", "optional": true, "why": "its replicas share a certificate"},
	{
		"verbs": ["get", "update"], "on": ["secrets"], "name": "vault-injector-certs", "since": "0.7.0",
		"why": "its replicas share a certificate",
	},
]

# operator-lib's election: a ConfigMap that the leader's Pod owns.
_leader_for_life := [object.union(row, {"since": "0.13.0"}) | some row in [
	{"verbs": ["get"], "on": ["configmaps"], "name": _lock, "why": "it elects a leader"},
	{"verbs": ["create"], "on": ["configmaps"], "why": "it elects a leader"},
	{"verbs": ["get"], "on": ["pods"], "why": "the leader's Pod owns the lock"},
	{"verbs": ["get"], "on": ["nodes"], "optional": true, "why": "it checks whether the leader's node is ready"},
	{"verbs": ["delete"], "on": ["pods"], "optional": true, "why": "it removes a leader that was evicted or lost its node"},
	{"verbs": ["delete"], "on": ["configmaps"], "name": _lock, "optional": true, "why": "it frees the lock of a leader that lost its node"},
]]

_elects := told.on(["$AGENT_INJECT_USE_LEADER_ELECTOR", "--use-leader-elector"], false)

_webhook := told.value(["$AGENT_INJECT_TLS_AUTO", "--tls-auto"], "")

_webhooks := "mutatingwebhookconfigurations.admissionregistration.k8s.io"

_lock := "vault-k8s-leader"
