package lib.scopecheck.programs.metallb_speaker

import data.lib.scopecheck.told

program := {
	"name": "metallb-speaker",
	"images": ["metallb/speaker"],
	"complete": true,
	"source": "https://github.com/metallb/metallb",
	"read": ["0.13.0", "0.13.12", "0.14.0", "0.14.9", "0.15.0", "0.15.3", "0.16.1"],
	"files": ["speaker/main.go", "internal/k8s", "internal/speakerlist"],
}

needs := [
	{"watch": ["services", "nodes"], "in": [], "why": "it announces each LoadBalancer's address"},
	{"watch": ["endpointslices.discovery.k8s.io"], "in": [], "since": "0.14.0", "why": "it announces only what has endpoints"},
	{"watch": ["endpointslices.discovery.k8s.io"], "or": ["endpoints"], "in": [], "before": "0.14.0", "optional": true, "why": "it announces only what has endpoints"},
	{"watch": ["bfdprofiles.metallb.io", "bgpadvertisements.metallb.io", "bgppeers.metallb.io", "communities.metallb.io", "ipaddresspools.metallb.io", "l2advertisements.metallb.io", "secrets"], "in": _home, "why": _configured},
	{"watch": ["addresspools.metallb.io"], "in": _home, "before": "0.14.0", "why": _configured},
	{"watch": ["namespaces"], "since": "0.13.9", "why": _configured},
	{"watch": ["configmaps"], "in": _home, "since": "0.13.10", "why": _configured},
	{"verbs": ["list"], "on": ["pods"], "in": _home, "if": told.value(["--ml-labels", "$METALLB_ML_LABELS"], "") != "", "optional": true, "why": "it finds the other speakers"},
	{"verbs": ["get"], "on": ["pods"], "name": told.unknown, "in": _home, "since": "0.14.6", "why": "its pod owns the statuses that it writes"},
	{"watch": ["servicel2statuses.metallb.io"], "in": [], "since": "0.14.6", "why": _reports},
	{"verbs": ["create", "patch", "delete"], "on": ["servicel2statuses.metallb.io"], "in": _home, "since": "0.14.6", "optional": true, "why": _reports},
	{"verbs": ["patch"], "on": ["servicel2statuses.metallb.io/status"], "in": _home, "since": "0.14.6", "optional": true, "why": _reports},
	{"watch": ["servicebgpstatuses.metallb.io"], "in": _home, "since": "0.15.0", "why": _reports},
	{"verbs": ["create", "patch", "delete"], "on": ["servicebgpstatuses.metallb.io"], "in": _home, "since": "0.15.0", "optional": true, "why": _reports},
	{"verbs": ["patch"], "on": ["servicebgpstatuses.metallb.io/status"], "in": _home, "since": "0.15.0", "optional": true, "why": _reports},
	{"verbs": ["list", "watch", "create", "patch"], "on": ["configurationstates.metallb.io"], "in": _home, "since": "0.15.3", "why": "it reports whether its configuration is valid"},
	{"verbs": ["patch"], "on": ["configurationstates.metallb.io/status"], "in": _home, "since": "0.15.3", "optional": true, "why": "it reports whether its configuration is valid"},
	{"watch": [_routers], "in": [], "since": "0.14.0", "if": _delegates_bgp, "why": "it has frr-k8s speak BGP"},
	{"verbs": ["create", "update"], "on": [_routers], "in": told.values(["--frrk8s-namespace", "$FRRK8S_NAMESPACE"], _home), "since": "0.14.0", "if": _delegates_bgp, "why": "it has frr-k8s speak BGP"},
	{"delegates": "reviews", "since": "0.16.0", "optional": true},
	{"events": "", "in": []},
]

_configured := "it reads its configuration from them"

_reports := "it reports where it announces a Service"

_routers := "frrconfigurations.frrk8s.metallb.io"

_home := told.values(["--namespace", "$METALLB_NAMESPACE"], [told.namespace])

_delegates_bgp := told.value(["$METALLB_BGP_TYPE"], "") == "frr-k8s"
