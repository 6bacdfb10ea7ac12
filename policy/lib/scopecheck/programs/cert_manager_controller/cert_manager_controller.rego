package lib.scopecheck.programs.cert_manager_controller

import data.lib.scopecheck.told

program := {
	"name": "cert-manager-controller",
	"images": ["cert-manager-controller"],
	"rebuilds": ["cert-manager"],
	"complete": true,
	"source": "https://github.com/cert-manager/cert-manager",
	"read": ["0.14.0", "1.0.0", "1.2.0", "1.4.0", "1.7.0", "1.8.0", "1.12.0", "1.13.0", "1.15.0", "1.20.0", "1.21.1"],
	"files": ["cmd/controller/app", "internal/apis/config/controller", "pkg/controller"],
}

needs := [
	{"watch": [_kind("certificates"), _kind("certificaterequests"), "secrets"], "in": _watched, "if": _issues, "why": "it issues Certificates"},
	{"verbs": ["create"], "on": [_kind("certificaterequests"), "secrets"], "in": _watched, "if": _issues, "why": "it issues Certificates"},
	{"verbs": ["update"], "on": ["secrets"], "in": _watched, "before": "1.7.0", "if": _issues, "why": "it stores each certificate"},
	{"verbs": ["patch"], "on": ["secrets"], "in": _watched, "since": "1.7.0", "if": _issues, "why": "it stores each certificate"},
	{
		"verbs": ["delete"], "on": [_kind("certificaterequests"), "secrets"], "in": _watched, "since": "1.0.0", "if": _issues,
		"why": "it removes the keys and requests that are out of date",
	},
	{"verbs": ["get"], "on": ["secrets"], "in": _watched, "since": "1.13.0", "if": _issues, "why": "it caches only the Secrets that it has labelled"},
	{"verbs": ["update"], "on": [_kind("certificaterequests")], "in": _watched, "if": _issues, "optional": true, "why": "an issuer may annotate a request"},
	{
		"verbs": ["update"], "on": ["certificates.cert-manager.io/finalizers", "certificaterequests.cert-manager.io/finalizers"], "in": _watched,
		"if": _issues, "optional": true, "why": "clusters that enforce owner references ask this of an owner's controller",
	},
	_reports(["certificates.cert-manager.io/status", "certificaterequests.cert-manager.io/status"], _watched, _issues),
	_reports(["issuers.cert-manager.io/status"], _watched, _runs("issuers")),
	_reports(["clusterissuers.cert-manager.io/status"], [], told.both(_runs("clusterissuers"), _watched == [])),
	_reports(["orders.acme.cert-manager.io/status"], _watched, _runs("orders")),
	{
		"verbs": ["approve"], "on": [_kind("signers")], "name": told.unknown, "in": [], "since": "1.3.0",
		"if": _runs("certificaterequests-approver"), "why": "no request is signed until it is approved",
	},
	{"verbs": ["create", "delete"], "on": ["orders.acme.cert-manager.io"], "in": _watched, "if": _runs("certificaterequests-issuer-acme"), "optional": true, "why": "it places ACME orders"},
	{"verbs": ["create", "delete"], "on": ["challenges.acme.cert-manager.io"], "in": _watched, "if": _runs("orders"), "why": "it follows ACME orders"},
	{"verbs": ["update"], "on": ["challenges.acme.cert-manager.io/status"], "in": _watched, "if": _runs("challenges"), "optional": _applies, "why": _solves},
	{"verbs": ["update"], "on": ["challenges.acme.cert-manager.io"], "in": _watched, "before": "1.20.0", "if": _runs("challenges"), "optional": true, "why": _solves},
	{"verbs": ["patch"], "on": ["challenges.acme.cert-manager.io"], "in": _watched, "since": "1.20.0", "if": _runs("challenges"), "optional": true, "why": _solves},
	{
		"verbs": ["create", "delete"], "on": ["pods", "services", "ingresses.networking.k8s.io"], "in": _watched, "since": "1.2.0",
		"if": _runs("challenges"), "optional": true, "why": "it answers HTTP-01 challenges",
	},
	{"verbs": ["create", "update", "delete"], "on": [_kind("certificates")], "in": _watched, "if": _runs("ingress-shim"), "optional": _applies, "why": "it makes Certificates for Ingresses"},
	{"watch": [_kind("issuers")], "in": _watched, "if": _runs("issuers"), "why": "it reconciles Issuers"},
	{
		"watch": [_kind("clusterissuers")], "in": [], "if": told.both(_runs("clusterissuers"), _watched == []),
		"why": "it reconciles ClusterIssuers unless --namespace narrows it",
	},
	{"watch": ["orders.acme.cert-manager.io"], "in": _watched, "if": _runs("orders"), "why": "it follows ACME orders"},
	{"watch": ["challenges.acme.cert-manager.io", "pods", "services"], "in": _watched, "if": _runs("challenges"), "why": _solves},
	{"watch": ["ingresses.extensions"], "in": _watched, "before": "1.2.0", "if": _runs("ingress-shim"), "why": "it makes Certificates for Ingresses"},
	{"watch": ["ingresses.networking.k8s.io"], "in": _watched, "since": "1.2.0", "if": _runs("ingress-shim"), "why": "it makes Certificates for Ingresses"},
	{
		"watch": _gateways, "in": _watched, "since": "1.8.0", "before": "1.15.0", "if": _gate("ExperimentalGatewayAPISupport", false),
		"why": "Gateway API support is on",
	},
	{"watch": _gateways, "in": _watched, "since": "1.15.0", "if": _gateway_api, "why": "Gateway API support is on"},
	{
		"watch": ["listenersets.gateway.networking.k8s.io"], "in": _watched, "since": "1.20.0",
		"if": told.both(_gateway_api, told.both(_listener_sets, _gate("ListenerSets", false))),
		"why": "ListenerSet support is on",
	},
	{
		"verbs": ["create", "update", "delete"], "on": ["httproutes.gateway.networking.k8s.io"], "in": _watched, "since": "1.15.0",
		"if": told.both(_gateway_api, _runs("challenges")), "optional": true, "why": "it answers HTTP-01 challenges",
	},
	{"watch": [_signing_requests], "since": "1.4.0", "if": _signs, "why": "it signs CertificateSigningRequests"},
	_reports([concat("/", [_signing_requests, "status"])], [], _signs),
	{"verbs": ["create"], "on": ["subjectaccessreviews.authorization.k8s.io"], "if": _signs, "optional": true, "why": "it checks that a requester may use an Issuer"},
	{"lock": "configmaps", "name": "cert-manager-controller", "in": _lock_namespace, "before": "1.8.0", "if": _elects},
	{"lock": "leases", "name": "cert-manager-controller", "in": _lock_namespace, "since": "1.4.0", "if": _elects},
	{"events": "", "in": _watched},
	{"unchecked": "its --config file is not in the input", "if": told.both(told.has(["--config"]), _config == {})},
]

_kind(plural) := concat(".", [plural, "cert-manager.io"])

_applies := _gate("ServerSideApply", false)

_reports(statuses, namespaces, runs) := {
	"verbs": [told.pick(_applies, "patch", "update")], "on": statuses, "in": namespaces, "if": runs,
	"why": "each step of issuing waits for the status of the one before",
}

_signing_requests := "certificatesigningrequests.certificates.k8s.io"

_signs := told.both(_gate("ExperimentalCertificateSigningRequestControllers", false), _watched == [])

_solves := "it solves ACME challenges"

_gateways := ["gateways.gateway.networking.k8s.io", "httproutes.gateway.networking.k8s.io"]

# Flags win over this file.
_config := told.config(told.value(["--config"], ""))

_watched := [name | name := told.value(["--namespace"], told.at(_config, ["namespace"], "")); name != ""]

_elects := told.on(["--leader-elect"], told.at(_config, ["leaderElectionConfig", "enabled"], true))

_lock_namespace := [told.value(
	["--leader-election-namespace"],
	told.at(_config, ["leaderElectionConfig", "namespace"], "kube-system"),
)]

_gate(name, fallback) := told.gate(["--feature-gates"], name, told.at(_config, ["featureGates", name], fallback))

_gateway_api := told.on(
	["--enable-gateway-api"],
	told.at(_config, ["gatewayAPI", "enabled"], told.at(_config, ["enableGatewayAPI"], false)),
)

_listener_sets := told.on(
	["--enable-gateway-api-listenerset"],
	told.at(_config, ["gatewayAPI", "enableListenerSet"], told.at(_config, ["enableGatewayAPIListenerSet"], false)),
)

_controllers := told.values(["--controllers"], told.at(_config, ["controllers"], ["*"]))

_issues := _runs("certificates-request-manager")

_runs(name) := false if concat("", ["-", name]) in _controllers

else if name in _controllers

# A list that only takes controllers away starts from the default ones.
else := {item | some item in _controllers; not startswith(item, "-")} in {set(), {"*"}}
