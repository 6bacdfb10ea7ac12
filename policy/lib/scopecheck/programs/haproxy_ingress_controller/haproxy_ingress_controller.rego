package lib.scopecheck.programs.haproxy_ingress_controller

import data.lib.scopecheck.told

program := {
	"name": "haproxy-ingress-controller",
	"images": ["haproxytech/kubernetes-ingress"],
	"complete": true,
	"source": "https://github.com/haproxytech/kubernetes-ingress",
	"read": ["1.4.13", "1.5.0", "1.7.0", "1.8.0", "1.10.10", "1.11.0", "3.0.9", "3.2.11"],
	"files": ["pkg/gateways", "pkg/ingress/status.go", "pkg/job", "pkg/k8s/crs-monitor.go", "pkg/k8s/main.go", "pkg/utils/flags.go"],
}

needs contains {"verbs": ["get", "create", "update"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "why": "--job-check-crd installs its definitions"} if _job

needs contains object.union({"in": _watched, "why": "it waits for them before it configures the proxy"}, row) if {
	not _job
	some row in [
		{"watch": ["namespaces", "services", "secrets"]},
		{"watch": ["configmaps"], "before": "3.0.9"},
		{"watch": ["ingresses.extensions"], "before": "1.5.0"},
		{"watch": ["ingresses.networking.k8s.io", "ingressclasses.networking.k8s.io"], "since": "1.5.0"},
		{"watch": ["endpoints"], "before": "1.7.0"},
		{"watch": ["endpointslices.discovery.k8s.io"], "since": "1.7.0"},
		{"watch": ["pods"], "in": [told.namespace], "since": "1.8.0", "if": "POD_NAME" in object.keys(told.env), "why": "it counts its replicas"},
		{"watch": ["customresourcedefinitions.apiextensions.k8s.io"], "since": "1.10.10"},
		{"verbs": ["get"], "on": ["ingresses.networking.k8s.io"], "since": "1.5.0", "optional": true, "if": _publishes, "why": "it publishes its address"},
		{"verbs": ["update"], "on": ["ingresses.networking.k8s.io/status"], "since": "1.5.0", "optional": true, "if": _publishes, "why": "it publishes its address"},
	]
}

needs contains {"watch": ["configmaps"], "name": name, "in": [namespace], "since": "3.0.9", "why": sprintf("it waits for the one in %s", [flag])} if {
	not _job
	some flag in ["--configmap", "--configmap-tcp-services", "--configmap-errorfiles", "--configmap-patternfiles"]
	[namespace, name] := split(told.value([flag], ""), "/")
}

needs contains object.union(row, {"in": _watched, "optional": true, "why": "it waits for them once their definitions are installed"}) if {
	not _job
	some row in [
		{"watch": ["backends.core.haproxy.org", "defaults.core.haproxy.org", "globals.core.haproxy.org"], "since": "1.7.0", "before": "1.11.0"},
		{"watch": ["backends.ingress.v1.haproxy.org", "defaults.ingress.v1.haproxy.org", "globals.ingress.v1.haproxy.org"], "since": "1.11.0"},
		{"watch": ["tcps.ingress.v1.haproxy.org"], "since": "3.0.0"},
		{"watch": ["backends.ingress.v3.haproxy.org", "defaults.ingress.v3.haproxy.org", "globals.ingress.v3.haproxy.org", "tcps.ingress.v3.haproxy.org"], "since": "3.2.0"},
		{"watch": ["frontends.ingress.v3.haproxy.org"], "since": "3.2.0"},
		{"watch": ["validationrules.ingress.v3.haproxy.org"], "if": told.has(["--custom-validation-rules"])},
	]
}

needs contains object.union({"in": _watched, "why": "--gateway-controller-name makes it serve Gateways"}, row) if {
	told.value(["--gateway-controller-name"], "") != ""
	some row in [
		{"verbs": ["get"], "on": ["customresourcedefinitions.apiextensions.k8s.io"], "names": ["gateways.gateway.networking.k8s.io", "tcproutes.gateway.networking.k8s.io"]},
		{"watch": ["gatewayclasses.gateway.networking.k8s.io"], "in": []},
		{"watch": ["gateways.gateway.networking.k8s.io", "tcproutes.gateway.networking.k8s.io", "referencegrants.gateway.networking.k8s.io"]},
		{"verbs": ["get"], "on": ["gatewayclasses.gateway.networking.k8s.io"], "in": [], "optional": true},
		{"verbs": ["get"], "on": ["gateways.gateway.networking.k8s.io", "tcproutes.gateway.networking.k8s.io"], "optional": true},
		{"verbs": ["update"], "on": ["gatewayclasses.gateway.networking.k8s.io/status"], "in": [], "optional": true},
		{"verbs": ["update"], "on": ["gateways.gateway.networking.k8s.io/status", "tcproutes.gateway.networking.k8s.io/status"], "optional": true},
	]
}

_job := told.on(["--job-check-crd"], false)

_publishes := told.both(told.has(["--publish-service"]), told.on(["--disable-ingress-status-update"], false) == false)

default _watched := []

# The namespace of its ConfigMap always joins the list.
_watched := array.concat(listed, [namespace | [namespace, _] := split(told.value(["--configmap"], ""), "/")]) if {
	listed := told.values(["--namespace-whitelist"], [])
	listed != []
}
